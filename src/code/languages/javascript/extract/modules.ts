/** ES imports and exports. */
import type {
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  Function,
  ImportDeclaration,
  ModuleExportName,
  Span,
  Statement,
  StringLiteral,
  TSImportEqualsDeclaration,
} from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { declared, type Expr, member, moduleAt, name, Space, special } from '../../../facts/expr.ts';
import { EXPORT_ONLY, ScriptFlag, Special, STAR_EXPORT, WHOLE_EXPORT } from '../conventions.ts';
import { defineClass } from './classes.ts';
import { pathValue, valueOf } from './expressions.ts';
import { defineFunction, walkFunctionValue } from './functions.ts';
import { nameAt, withoutCasts } from './nodes.ts';
import { walkDeclaration } from './statements.ts';
import type { Placement, Walk } from './walk.ts';
import { functionValueOf } from './wrappers.ts';

function exportName(node: ModuleExportName): string {
  return node.type === 'Literal' ? node.value : node.name;
}

export function importModule(walk: Walk, specifier: string, node: Span): Expr {
  const module = moduleAt(specifier);
  walk.imports.add(specifier);
  walk.facts.requires(specifier);
  walk.facts.import(walk.lineOf(node), module);
  return module;
}

function importSource(walk: Walk, source: StringLiteral): Expr {
  return importModule(walk, source.value, source);
}

/** Exports a value under a name that the file itself doesn't see. */
export function exportAs(walk: Walk, exported: string, span: Span, value: Expr): void {
  const index = walk.declare(nameAt(exported, span), 'alias', walk.container, { span, flags: EXPORT_ONLY });
  walk.facts.at(index).type = value;
}

export function walkImport(walk: Walk, node: ImportDeclaration): void {
  const module = importSource(walk, node.source);
  for (const specifier of node.specifiers) {
    let value = module;
    if (specifier.type !== 'ImportNamespaceSpecifier') {
      const imported = specifier.type === 'ImportSpecifier' ? exportName(specifier.imported) : 'default';
      value = member(module, imported, Space.Any);
      walk.facts.import(walk.lineOf(specifier), value);
    }
    walk.facts.at(walk.define(specifier.local, 'alias', { span: specifier, flags: 0 })).type = value;
  }
}

export function walkImportEquals(walk: Walk, node: TSImportEqualsDeclaration, placement: Placement): void {
  const source = node.moduleReference;
  walk.facts.at(walk.define(node.id, 'alias', placement)).type =
    source.type === 'TSExternalModuleReference'
      ? special(Special.Required, [importSource(walk, source.expression)])
      : pathValue(walk, source);
}

function walkExportList(walk: Walk, { source, specifiers }: ExportNamedDeclaration): void {
  const module = source && importSource(walk, source);
  for (const specifier of specifiers) {
    const local = exportName(specifier.local);
    const value = module ? member(module, local, Space.Any) : name(local, walk.container, Space.Any);
    if (module) walk.facts.import(walk.lineOf(specifier), value);
    exportAs(walk, exportName(specifier.exported), specifier, value);
  }
}

function defaultExport(walk: Walk, node: ExportDefaultDeclaration, span: Span, signatures?: readonly Function[]): Expr {
  const { declaration } = node;
  const placement = { span, flags: Flag.Exported };
  switch (declaration.type) {
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
    case 'ClassDeclaration':
    case 'TSInterfaceDeclaration':
      if (declaration.id) {
        walkDeclaration(walk, declaration, placement, signatures);
        return name(declaration.id.name, walk.container, Space.Any);
      }
      return declared(
        declaration.type === 'ClassDeclaration'
          ? defineClass(walk, declaration, placement)
          : defineFunction(walk, declaration as Function, placement),
      );
    default: {
      const inner = withoutCasts(declaration);
      if (inner.type === 'Identifier') return name(inner.name, walk.container, Space.Any);
      const defined = functionValueOf(walk, declaration);
      if (!defined) return valueOf(walk, declaration);
      const index = walk.declare(defined.node.id ?? nameAt('default', node), 'function', walk.container, {
        span,
        flags: Flag.Exported | ScriptFlag.Local,
      });
      return walkFunctionValue(walk, index, defined, { docsAt: span.start });
    }
  }
}

/** `signatures` are the overloads that precede an exported function, and `span` includes them. */
export function walkExport(walk: Walk, node: Statement, span: Span, signatures?: readonly Function[]): void {
  switch (node.type) {
    case 'ExportNamedDeclaration':
      if (!node.declaration) return walkExportList(walk, node);
      return walkDeclaration(walk, node.declaration, { span, flags: Flag.Exported | ScriptFlag.Public }, signatures);
    case 'ExportDefaultDeclaration':
      return exportAs(walk, 'default', node, defaultExport(walk, node, span, signatures));
    case 'ExportAllDeclaration':
      return exportAs(
        walk,
        node.exported ? exportName(node.exported) : STAR_EXPORT,
        node,
        importSource(walk, node.source),
      );
    case 'TSExportAssignment':
      return exportAs(walk, WHOLE_EXPORT, node, valueOf(walk, node.expression));
    default:
  }
}

/** Flags what is exported apart from its declaration, as by `export { a as b }` or `module.exports = { a }`. */
export function markRenamedExports(walk: Walk): void {
  const mark = (value: Expr): void => {
    if (value.op === 'record' || value.op === 'named') return value.operands.forEach(mark);
    if (value.op !== 'name') return;
    for (const binding of [walk.scope.findValue(value.text), walk.scope.findType(value.text)]) {
      if (binding?.declaration) walk.facts.at(binding.declaration).flags |= Flag.Exported;
    }
  };
  for (const { kind, flags, type } of walk.facts.declarations) {
    if (kind === 'alias' && (flags & ScriptFlag.Public) !== 0) mark(type);
  }
}
