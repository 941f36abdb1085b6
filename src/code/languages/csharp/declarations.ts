import { Flag, type SymbolKind } from '../../facts/declaration.ts';
import {
  builtin,
  declared,
  type Expr,
  instance,
  Protocol,
  self,
  signature,
  special,
  superOf,
  UNKNOWN,
} from '../../facts/expr.ts';
import type { NewDeclaration } from '../../facts/facts-builder.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { initialisedField, keepAssigned } from '../frame/typed-forms.ts';
import { readAttributes, readCall } from './calls.ts';
import { type Context, inBlock, inDeclaration } from './context.ts';
import { read } from './expressions.ts';
import { readFunction, readParameters } from './functions.ts';
import { readType, readTypeParameters, simpleName } from './types.ts';
import { CSharpFlag, Published, Special } from './vocabulary.ts';

const TYPE_KINDS: ReadonlyMap<string, SymbolKind> = new Map([
  ['class_declaration', 'class'],
  ['struct_declaration', 'class'],
  ['record_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
  ['delegate_declaration', 'type'],
]);

const MODIFIER_FLAGS: ReadonlyMap<string, number> = new Map([
  ['public', Flag.Exported | CSharpFlag.Public],
  ['protected', Flag.Exported],
  ['internal', Flag.Exported],
  ['static', Flag.Static],
  ['const', Flag.Static],
  ['abstract', Flag.Abstract],
  ['partial', CSharpFlag.Partial],
  ['override', CSharpFlag.Override],
]);

export function hasModifier(node: SyntaxNode, modifier: string): boolean {
  return node.children.some((child) => child.type === 'modifier' && child.text === modifier);
}

export function flagsOf({ facts, owner }: Context, node: SyntaxNode): number {
  let flags = 0;
  for (const modifier of node.childrenOfType('modifier')) flags |= MODIFIER_FLAGS.get(modifier.text) ?? 0;
  if (node.child('explicit_interface_specifier')) return flags | CSharpFlag.ExplicitImplementation;
  const isPrivateByDefault = facts.at(owner).kind === 'class';
  if (flags & Flag.Exported) return flags;
  return flags | (isPrivateByDefault || hasModifier(node, 'private') ? Flag.Private : Flag.Exported);
}

/** A record's parameters are properties. A class's are in scope in all its members, as private fields are. */
function readPrimaryConstructor(context: Context, node: SyntaxNode, list: SyntaxNode): void {
  const { facts, owner: parent } = context;
  const flags = Flag.Constructor | Flag.Hidden;
  const owner = facts.declare({ ...spanOf(list), name: facts.at(parent).name, kind: 'method', parent, flags });
  const inner = inDeclaration(context, owner);
  const fieldFlags =
    node.type === 'record_declaration'
      ? Flag.Exported | CSharpFlag.Public | CSharpFlag.Settable
      : Flag.Hidden | Flag.Private;
  for (const { node: written, nameNode, type } of readParameters(inner, list)) {
    const name = simpleName(nameNode);
    const field = facts.declare({ ...spanOf(nameNode), name, kind: 'field', parent, flags: fieldFlags, type });
    readAttributes(inDeclaration(context, field), written);
    facts.store(parent, nameNode.line, declared(field), inner.locals.lookup(name) ?? UNKNOWN);
  }
  const bases = node.child('base_list');
  const baseArguments = (bases?.child('primary_constructor_base_type') ?? bases)?.child('argument_list');
  if (baseArguments) readCall(inner, superOf(parent), baseArguments, baseArguments.line);
}

function readBases(context: Context, list: SyntaxNode | undefined): Expr[] {
  const types = list?.children.filter((child) => child.type !== 'argument_list') ?? [];
  return types.map((type) =>
    readType(context, type.type === 'primary_constructor_base_type' ? type.children[0] : type),
  );
}

function readTypeDeclaration(outer: Context, node: SyntaxNode, kind: SymbolKind): void {
  const { facts, owner: parent } = outer;
  const nameNode = node.field('name');
  if (!nameNode) return;
  const flags = flagsOf(outer, node) | (kind === 'type' ? Flag.Transparent : 0);
  const namespace = outer.type === 0 ? Published.Types : undefined;
  const type = facts.declare({ ...spanOf(node, nameNode), name: simpleName(nameNode), kind, parent, flags, namespace });
  const receiver = flags & CSharpFlag.Partial ? special(Special.PartialThis, [], type) : self(type);
  const context = { ...inDeclaration(outer, type), type, self: receiver, assigned: new Map() };
  readTypeParameters(context, node);
  readAttributes(context, node);
  const parameters = node.child('parameter_list');
  if (kind === 'type') {
    const types = readParameters(context, parameters).map((parameter) => parameter.type);
    facts.at(type).type = signature(types, readType(context, node.field('type')));
    return;
  }
  // Supertypes are named from outside the type, since its members depend on them.
  facts.at(type).bases =
    kind === 'enum' ? [builtin('Enum')] : readBases({ ...context, owner: parent }, node.child('base_list'));
  if (parameters) readPrimaryConstructor(context, node, parameters);
  for (const member of node.field('body')?.children ?? []) readDeclaration(context, member);
  keepAssigned(facts, type, context.assigned);
}

/** Declares a field, a property or an event, and gives the context of its initialiser and accessors. */
function declareData(
  outer: Context,
  node: SyntaxNode,
  typeNode: SyntaxNode | undefined,
  given: NewDeclaration,
): Context {
  const context = inDeclaration(outer, outer.facts.declare({ ...given, flags: flagsOf(outer, node) }));
  const type = (outer.facts.at(context.owner).type = readType(context, typeNode));
  readAttributes(context, node);
  return { ...context, returnType: type };
}

function readInitialiser(context: Context, node: SyntaxNode | undefined, isConstant: boolean): void {
  const { facts, owner } = context;
  const value = read(context, node, declared(owner));
  if (node && mayHoldFunction(value)) facts.store(owner, node.line, declared(owner), value);
  facts.at(owner).type = initialisedField(context.returnType, value, isConstant);
}

function readFields(context: Context, node: SyntaxNode): void {
  const declaration = node.child('variable_declaration');
  const kind = hasModifier(node, 'const') ? 'constant' : 'field';
  const isConstant = kind === 'constant' || hasModifier(node, 'readonly');
  for (const declarator of declaration?.childrenOfType('variable_declarator') ?? []) {
    const nameNode = declarator.field('name');
    if (!nameNode) continue;
    const field = { ...spanOf(node, nameNode), name: simpleName(nameNode), kind, parent: context.owner } as const;
    readInitialiser(declareData(context, node, declaration?.field('type'), field), declarator.after('='), isConstant);
  }
}

function readProperty(outer: Context, node: SyntaxNode): void {
  const { facts, owner: parent } = outer;
  const nameNode = node.field('name');
  const name = nameNode ? simpleName(nameNode) : 'this[]';
  const property = { ...spanOf(node, nameNode), name, kind: 'field', parent } as const;
  const context = declareData(outer, node, node.field('type'), property);
  if (node.type === 'indexer_declaration') {
    readParameters(context, node.field('parameters'));
    facts.declare({ ...property, name: Protocol.Index, flags: Flag.Hidden, type: context.returnType });
  }
  for (const accessor of node.field('accessors')?.children ?? []) {
    if (accessor.has('set') || accessor.has('init')) facts.at(context.owner).flags |= CSharpFlag.Settable;
    const inner = inBlock(context);
    if (!accessor.has('get')) inner.locals.bind('value', declared(context.owner));
    read(inner, accessor.field('body'), context.returnType);
  }
  readInitialiser(context, node.field('value'), !node.field('accessors'));
}

function readEnumMember(context: Context, node: SyntaxNode): void {
  const { facts, owner: parent } = context;
  const name = simpleName(node.field('name') ?? node);
  const [flags, type] = [Flag.Exported | Flag.Static, instance(declared(parent))];
  const owner = facts.declare({ ...spanOf(node, node.field('name')), name, kind: 'constant', parent, flags, type });
  read({ ...context, owner }, node.field('value'));
}

/** A member of a namespace or of a type. Anything else is a top-level statement. */
export function readDeclaration(context: Context, node: SyntaxNode): void {
  const typeKind = TYPE_KINDS.get(node.type);
  if (typeKind) return readTypeDeclaration(context, node, typeKind);
  switch (node.type) {
    case 'field_declaration':
    case 'event_field_declaration':
      return readFields(context, node);
    case 'property_declaration':
    case 'indexer_declaration':
    case 'event_declaration':
      return readProperty(context, node);
    case 'enum_member_declaration':
      return readEnumMember(context, node);
    case 'method_declaration':
    case 'constructor_declaration':
    case 'destructor_declaration':
    case 'operator_declaration':
    case 'conversion_operator_declaration':
      return readFunction(context, node);
    case 'ERROR':
      return node.children.forEach((child) => readDeclaration(context, child));
    default:
      read(context, node);
  }
}
