/** Imports and exports, of ES modules and of CommonJS. */
import type * as ast from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { declared, type Expr, member, moduleAt, name, Space, special, UNKNOWN } from '../../../facts/expr.ts';
import { fileNameOf } from '../../../linker/project-paths.ts';
import { EXPORT_ONLY, ScriptFlag, Special, STAR_EXPORT, WHOLE_EXPORT } from '../conventions.ts';
import { functionIn, walkFunction } from './functions.ts';
import { dottedName, is, keyName, type MaybeNode, nameAt, plainName, stringOf, withoutCasts } from './nodes.ts';
import { type Grammar, newBinding, type Placement, type Walk } from './walk.ts';

const exportName = (node: ast.ModuleExportName): string => (node.type === 'Literal' ? node.value : node.name);
const importSource = (walk: Walk, source: ast.StringLiteral): Expr => walk.importModule(source.value, source);

/** What is exported without a name of its own. A function among those is a symbol all the same. */
function unnamedExport(walk: Walk, node: ast.Node, span: ast.Span, parent: number): Expr {
  const defined = functionIn(walk, node);
  if (!defined) return walk.value(node);
  const id = defined.id ?? nameAt('default', span);
  return walkFunction(walk, node, walk.declare(id, 'function', parent, span, Flag.Exported | ScriptFlag.Local));
}

function defaultExport(walk: Walk, node: ast.Node, placement: Placement): Expr {
  if (is(node, 'FunctionDeclaration', 'TSDeclareFunction', 'ClassDeclaration', 'TSInterfaceDeclaration')) {
    const index = walk.facts.declarations.length;
    walk.statement(node, { ...placement, flags: Flag.Exported });
    return node.id ? name(node.id.name, walk.container, Space.Any) : declared(index);
  }
  const local = plainName(withoutCasts(node));
  return local ? name(local, walk.container, Space.Any) : unnamedExport(walk, node, placement.span, walk.container);
}

export const moduleStatements: Grammar['statements'] = {
  ImportDeclaration(walk, { source, specifiers }) {
    const module = importSource(walk, source);
    for (const node of specifiers) {
      const imported = node.type === 'ImportSpecifier' ? exportName(node.imported) : 'default';
      const value =
        node.type === 'ImportNamespaceSpecifier' ? module : walk.import(node, member(module, imported, Space.Any));
      walk.setType(walk.define(node.local, 'alias', { span: node, flags: 0 }), value);
    }
  },
  TSImportEqualsDeclaration(walk, { id, moduleReference: source }, placement) {
    const index = walk.define(id, 'alias', placement);
    if (source.type !== 'TSExternalModuleReference') return walk.setType(index, walk.pathValue(source));
    return walk.setType(index, special(Special.Required, [importSource(walk, source.expression)]));
  },
  ExportNamedDeclaration(walk, { declaration, source, specifiers }, placement) {
    walk.statement(declaration, { ...placement, flags: Flag.Exported | ScriptFlag.Public });
    const module = source && importSource(walk, source);
    for (const node of specifiers) {
      const local = exportName(node.local);
      const value = module
        ? walk.import(node, member(module, local, Space.Any))
        : name(local, walk.container, Space.Any);
      walk.exportAs(exportName(node.exported), node, value);
    }
  },
  ExportDefaultDeclaration: (walk, node, placement) =>
    walk.exportAs('default', node, defaultExport(walk, node.declaration, placement)),
  ExportAllDeclaration: (walk, node) =>
    walk.exportAs(node.exported ? exportName(node.exported) : STAR_EXPORT, node, importSource(walk, node.source)),
  TSExportAssignment: (walk, node) => walk.exportAs(WHOLE_EXPORT, node, walk.value(node.expression)),
};

/** The specifier of `require('…')`. The name may be a local one, as `createRequire` and UMD wrappers give. */
export function requiredBy(node: MaybeNode): string | undefined {
  return node?.type === 'CallExpression' && plainName(node.callee) === 'require'
    ? stringOf(node.arguments[0])
    : undefined;
}

/** Whether an initialiser is `require('…')`, or a member of it. */
export function isRequire(node: MaybeNode): boolean {
  return node?.type === 'MemberExpression' ? isRequire(node.object) : requiredBy(node) !== undefined;
}

/** The file's own exports, for `exports` or `module.exports`. */
export function ownExports(walk: Walk, node: ast.Node): Expr | undefined {
  const isOfModule = node.type === 'MemberExpression' && plainName(node.object) === 'module';
  const isExports = isOfModule
    ? dottedName(node) === 'module.exports'
    : plainName(node) === 'exports' && walk.isGlobal('exports');
  return isExports ? special(Special.Required, [moduleAt(`./${fileNameOf(walk.path)}`)]) : undefined;
}

/** In `const app = (module.exports = {})`, what is later added to the variable is exported too. */
export function assignsExports(walk: Walk, node: MaybeNode): boolean {
  if (node?.type !== 'AssignmentExpression') return false;
  return (node.left.type === 'MemberExpression' && !!ownExports(walk, node.left)) || assignsExports(walk, node.right);
}

/** Walks an assignment to `module.exports` or to one of its members. Undefined if it is neither. */
export function assignedExport(
  walk: Walk,
  node: ast.AssignmentExpression,
  left: ast.MemberExpression,
): Expr | undefined {
  const { right } = node;
  if (ownExports(walk, left)) return walk.exportAs(WHOLE_EXPORT, node, unnamedExport(walk, right, node, 0));
  const [exports, key] = [ownExports(walk, left.object), keyName(left)];
  if (!exports || key === undefined) return undefined;
  if (dottedName(right) || isRequire(right) || is(right, 'AssignmentExpression', 'UnaryExpression')) {
    const value = walk.value(right);
    return value === UNKNOWN ? value : walk.exportAs(key, node, value);
  }
  const isFunction = functionIn(walk, right) !== undefined;
  const index = walk.declare(nameAt(key, left.property), isFunction ? 'function' : 'constant', 0, node, EXPORT_ONLY);
  if (isFunction) return walkFunction(walk, right, index, { self: newBinding(exports) });
  const value = walk.within(index, () => walk.value(right));
  return walk.store(left.property, declared(index), walk.setType(index, value));
}

/** Flags what is exported apart from its declaration, as by `export { a as b }` or `module.exports = { a }`. */
export function markRenamedExports({ scope, facts }: Walk): void {
  const mark = ({ op, text, operands }: Expr): void => {
    if (op === 'record' || op === 'named') operands.forEach(mark);
    for (const binding of op === 'name' ? [scope.find(text), scope.find(text, 'types')] : []) {
      if (binding?.declaration) facts.at(binding.declaration).flags |= Flag.Exported;
    }
  };
  for (const { kind, flags, type } of facts.declarations) if (kind === 'alias' && flags & ScriptFlag.Public) mark(type);
}
