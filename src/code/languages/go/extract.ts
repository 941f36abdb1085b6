import { Flag } from '../../facts/declaration.ts';
import { moduleAt, special } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import type { Extractor } from '../language.ts';
import { Scope } from '../frame/scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { needsChosenTag } from './build-constraints.ts';
import type { Context } from './context.ts';
import { DOT_IMPORT, OPTIONAL_BUILD, packageMarker, packageNamespace, Special, UNNAMED_IMPORT } from './conventions.ts';
import { declareFunction, declareMethod, declareValues } from './declarations.ts';
import { declareTypes } from './type-declarations.ts';

/** The name that a package with this path usually has: `gopkg.in/yaml.v3` and `go-yaml/v3` are both `yaml`. */
function usualName(path: string): string {
  const unversioned = path.replace(/[/.]v\d+$/, '');
  return unversioned.slice(unversioned.lastIndexOf('/') + 1).replace(/^go-|[-.]go$/, '');
}

function readImport({ facts, file }: Context, spec: SyntaxNode): void {
  const path = spec.field('path')?.text.slice(1, -1);
  if (!path) return;
  facts.requires(path);
  const type = moduleAt(path);
  const declareAlias = (name: string): number =>
    facts.declare({ name, kind: 'alias', parent: 0, type, ...spanOf(spec) });
  facts.import(spec.line, special(Special.MainFile, [type]));

  const given = spec.field('name');
  if (given?.type === 'blank_identifier') return;
  const name = given?.type === 'dot' ? DOT_IMPORT : (given?.text ?? usualName(path));
  declareAlias(name);
  file.imports.set(name, path);
  if (!given) declareAlias(UNNAMED_IMPORT);
}

function readTopLevel(context: Context, node: SyntaxNode): void {
  switch (node.type) {
    case 'import_spec':
      return readImport(context, node);
    case 'function_declaration':
      return declareFunction(context, node);
    case 'method_declaration':
      return declareMethod(context, node);
    case 'type_declaration':
      return declareTypes(context, node);
    case 'const_declaration':
    case 'var_declaration':
      return declareValues(context, node);
    case 'import_declaration':
    case 'import_spec_list':
    case 'ERROR':
      for (const child of node.children) readTopLevel(context, child);
  }
}

function extract(path: string, text: string, root: SyntaxNode, facts: FactsBuilder): void {
  const clause = root.child('package_clause');
  if (clause && needsChosenTag(text.slice(0, clause.start))) facts.at(0).flags |= OPTIONAL_BUILD;
  const packageName = clause?.children[0]?.text ?? '';
  const namespace = packageNamespace(path, packageName);
  facts.at(0).namespace = namespace;
  const name = packageMarker(packageName);
  facts.declare({ name, kind: 'constant', parent: 0, flags: Flag.Hidden, namespace, startLine: 1, endLine: 1 });

  const file = { namespace, imports: new Map(), extensions: new Map() };
  const context: Context = { facts, file, owner: 0, scope: new Scope(), body: undefined };
  for (const node of root.children) readTopLevel(context, node);
}

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('go');
  return (path, text, facts) => extract(path, text, parser.parse(text), facts);
}
