import { Flag, type Parameter } from '../../facts/declaration.ts';
import {
  declared,
  type Expr,
  instance,
  intersection,
  moduleAt,
  self,
  signature,
  special,
  typeParameter,
  UNKNOWN,
} from '../../facts/expr.ts';
import type { NewDeclaration } from '../../facts/facts-builder.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAttributes } from './attributes.ts';
import { type Context, inDeclaration } from './context.ts';
import { read } from './expressions.ts';
import { readFunction } from './functions.ts';
import { readProperties } from './properties.ts';
import { constraintsOn, identifier, readConstraints, readType, readTypeParameters, userType } from './types.ts';
import { IMPORT, Published, Special, SwiftFlag } from './vocabulary.ts';

/** An extension doesn't say how many parameters its type has, so it is given this many. */
const EXTENSION_PARAMETERS = [0, 1, 2];

const MODIFIER_FLAGS: ReadonlyMap<string, number> = new Map([
  ['private', SwiftFlag.FileOnly | Flag.Private],
  ['fileprivate', SwiftFlag.FileOnly],
  ['static', Flag.Static],
  ['class', Flag.Static],
  ['override', SwiftFlag.Override],
]);

/** Declares something in `context.owner`, with the flags of its modifiers, and publishes it where that is due. */
export function declare(
  { facts, owner: parent }: Context,
  node: SyntaxNode,
  given: Omit<NewDeclaration, 'parent'>,
): number {
  const container = facts.at(parent);
  let flags = (given.flags ?? 0) | (container.kind === 'extension' ? container.flags & SwiftFlag.FileOnly : 0);
  for (const modifier of node.child('modifiers')?.children ?? []) flags |= MODIFIER_FLAGS.get(modifier.text) ?? 0;
  if (!(flags & SwiftFlag.FileOnly)) flags |= Flag.Exported;
  const inExtension = container.kind === 'extension' ? Published.ExtensionMembers : undefined;
  const namespace = parent === 0 && given.kind !== 'extension' ? Published.TopLevel : inExtension;
  return facts.declare({ ...given, parent, flags, namespace });
}

function readImport({ facts }: Context, node: SyntaxNode): void {
  const type = moduleAt(identifier(node.child('identifier')?.children[0]));
  facts.requires(type.text);
  const namespace = node.child('modifiers')?.text.includes('_exported') ? Published.Reexports : undefined;
  facts.declare({ ...spanOf(node), name: IMPORT, kind: 'alias', parent: 0, type, namespace });
}

/** Supertypes are named from outside the type, since its members depend on them. */
function readBases(context: Context, node: SyntaxNode): Expr[] {
  const outside = { ...context, owner: context.facts.at(context.owner).parent };
  return node.childrenOfType('inheritance_specifier').map((base) => readType(outside, base.field('inherits_from')));
}

function readExtension(outer: Context, node: SyntaxNode, nameNode: SyntaxNode): void {
  const isNamed = nameNode.type === 'user_type';
  const sugared = isNamed ? undefined : readType(outer, nameNode);
  const target = isNamed ? userType(outer, nameNode).target : UNKNOWN;
  const index = declare(outer, node, { ...spanOf(node, nameNode), name: (sugared ?? target).text, kind: 'extension' });
  const declaration = outer.facts.at(index);
  const inner = { ...inDeclaration(outer, index), type: index, self: self(index) };
  const constraints = readConstraints(inner, node);
  const parameters = EXTENSION_PARAMETERS.map((position) => typeParameter(index, position));
  declaration.type = sugared ?? instance(target, parameters);
  declaration.typeParameters = parameters.map((parameter) =>
    constraints.length > 0 ? special(Special.Constraint, [parameter, ...constraints], index) : UNKNOWN,
  );
  declaration.receiver = intersection([inner.self, ...constraintsOn(constraints, 'Self')]);
  declaration.bases = readBases(inner, node);
  readMembers({ ...inner, self: declaration.receiver }, node.field('body'));
}

/** A struct that writes no initialiser of its own gets one that takes its stored properties. */
function declareMemberwiseInitialiser(context: Context, node: SyntaxNode): void {
  const { facts, owner: parent } = context;
  if (!node.has('struct') || node.field('body')?.child('init_declaration')) return;
  const parameters = facts.declarations
    .slice(parent + 1)
    .filter((field) => field.parent === parent && field.kind === 'field' && !(field.flags & Flag.Static))
    .map(({ name, type }): Parameter => ({ name, type, arity: 'optional' }));
  const flags = Flag.Constructor | Flag.Hidden;
  facts.declare({ ...spanOf(node), name: 'init', kind: 'method', parent, flags, parameters, type: context.self });
}

function readTypeDeclaration(outer: Context, node: SyntaxNode): void {
  const { facts } = outer;
  const nameNode = node.field('name');
  if (!nameNode) return;
  if (node.has('extension')) return readExtension(outer, node, nameNode);
  const kind = node.has('protocol') ? 'interface' : node.has('enum') ? 'enum' : 'class';
  const type = declare(outer, node, { ...spanOf(node, nameNode), name: identifier(nameNode), kind });
  const context = { ...inDeclaration(outer, type), type, self: self(type) };
  // Extensions name the type parameters too, and find them as members.
  readTypeParameters(context, node).forEach((name, position) => {
    const flags = Flag.Hidden | Flag.Transparent;
    facts.declare({ ...spanOf(node), name, kind: 'type', parent: type, flags, type: typeParameter(type, position) });
  });
  readAttributes(context, node);
  facts.at(type).bases = readBases(context, node);
  readMembers(context, node.field('body'));
  declareMemberwiseInitialiser(context, node);
}

/** A `typealias`, or an `associatedtype`, which stands for its bound. */
function readTypeAlias(outer: Context, node: SyntaxNode): void {
  const nameNode = node.child('type_identifier');
  if (!nameNode) return;
  const alias = { name: identifier(nameNode), kind: 'type', flags: Flag.Transparent } as const;
  const context = inDeclaration(outer, declare(outer, node, { ...spanOf(node, nameNode), ...alias }));
  readTypeParameters(context, node);
  const target = node.fields('value').at(-1) ?? node.field('must_inherit');
  outer.facts.at(context.owner).type = readType(context, target);
}

/** A case with a payload is a function that gives the enum. */
function readEnumCases(context: Context, node: SyntaxNode): void {
  const { facts, type: enumeration } = context;
  const value = instance(declared(enumeration));
  node.children.forEach((nameNode, i) => {
    if (!nameNode.fills('name')) return;
    const given = { name: identifier(nameNode), kind: 'constant', flags: Flag.Static } as const;
    const inner = { ...context, owner: declare(context, node, { ...spanOf(node, nameNode), ...given }) };
    const next = node.children[i + 1];
    const payload = next?.type === 'enum_type_parameters' ? next.fields('name') : undefined;
    const types = payload?.map((type) => readType(inner, type));
    facts.at(inner.owner).type = types ? signature(types, value) : value;
  });
}

/** Reads a declaration that may stand in a body as well as in a type. False if the node is none. */
export function readDeclaration(context: Context, node: SyntaxNode): boolean {
  switch (node.type) {
    case 'class_declaration':
    case 'protocol_declaration':
      readTypeDeclaration(context, node);
      return true;
    case 'typealias_declaration':
    case 'associatedtype_declaration':
      readTypeAlias(context, node);
      return true;
    case 'function_declaration':
    case 'protocol_function_declaration':
    case 'init_declaration':
    case 'deinit_declaration':
    case 'subscript_declaration':
      readFunction(context, node);
      return true;
    default:
      return false;
  }
}

/** The top level of a file, or the body of a type. */
export function readMembers(context: Context, body: SyntaxNode | undefined): void {
  for (const node of body?.children ?? []) {
    if (node.type === 'import_declaration') readImport(context, node);
    else if (node.type.endsWith('property_declaration')) readProperties(context, node);
    else if (node.type === 'enum_entry') readEnumCases(context, node);
    else if (node.type === 'ERROR') readMembers(context, node);
    else read(context, node);
  }
}
