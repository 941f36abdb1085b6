import { Flag, qualify } from '../../facts/declaration.ts';
import { moduleAt, special } from '../../facts/expr.ts';
import { parseConditional } from '../frame/conditional-compilation.ts';
import { Place, type Syntax } from '../frame/place.ts';
import { children } from '../frame/statements.ts';
import { byType, extractorFor, type Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { ARGUMENTS, CALLS } from './calls.ts';
import { Published, Special, Using } from './conventions.ts';
import { flagsOf, FUNCTION_PARTS, MEMBERS } from './declarations.ts';
import { EXPRESSIONS } from './expressions.ts';
import { LITERALS, withLibraryForm } from './literals.ts';
import { bindPattern, STATEMENTS } from './statements.ts';
import { type CSharp, simpleName, typeName, typeParametersOf, TYPES } from './types.ts';

const dottedName = (node: SyntaxNode | undefined): string => node?.text.replaceAll(/\s|global::/g, '') ?? '';

function readUsing(node: SyntaxNode, place: Place<CSharp>): void {
  const target = node.children.at(-1);
  if (!target) return;
  const alias = node.has('=') ? node.field('name')?.text : undefined;
  const name = alias ?? (node.has('static') ? Using.Static : Using.Namespace);
  const [path, isOfType] = [dottedName(target), name !== Using.Namespace];
  const type = isOfType ? special(Special.UsingTarget, [typeName(target, place)], place.owner) : moduleAt(path);
  place.declare(node, name, 'alias', { type, namespace: node.has('global') ? Published.GlobalUsings : undefined });
  place.facts.requires(path);
  if (isOfType) place.facts.import(node.line, type);
}

/** A namespace block is a hidden declaration with no name, which keeps it out of its types' keys. */
function enterNamespace(node: SyntaxNode, outer: Place<CSharp>): Place<CSharp> {
  let fullName = outer.declaration.type.text;
  for (const segment of dottedName(node.field('name')).split('.')) {
    fullName = qualify(fullName, segment);
    outer.declare(node, fullName, 'namespace', { flags: Flag.Hidden, parent: 0, namespace: Published.Namespaces });
  }
  return outer.declare(node, '', 'namespace', { flags: Flag.Hidden, type: moduleAt(fullName) });
}

/** `namespace Name;` holds all that follows it. */
function readBody(body: SyntaxNode, outer: Place<CSharp>): void {
  let place = outer;
  for (const node of body.children) {
    if (node.type === 'file_scoped_namespace_declaration') place = enterNamespace(node, place);
    else place.readMember(node);
  }
}

const NAMESPACES: Table<CSharp> = {
  using_directive: readUsing,
  namespace_declaration: (node, place) => readBody(node.field('body') ?? node, enterNamespace(node, place)),
  ERROR: readBody,
};

export const SYNTAX: Syntax<CSharp> = {
  node: byType([EXPRESSIONS, LITERALS, CALLS, STATEMENTS, FUNCTION_PARTS], children),
  member: byType([NAMESPACES, MEMBERS], (node, place) => place.read(node)),
  type: byType([TYPES]),
  pattern: bindPattern,
  nameOf: simpleName,
  flagsOf,
  annotationsOf: (node) => node.childrenOfType('attribute_list').flatMap((list) => list.childrenOfType('attribute')),
  typeParametersOf,
  ...ARGUMENTS,
  withLibraryForm,
};

export const loadExtractor = extractorFor('c_sharp', (source, parser) => {
  readBody(parseConditional(parser, source.text), Place.top(SYNTAX, source, {}));
});
