import { type DeclarationKind, Flag } from '../../facts/declaration.ts';
import {
  builtin,
  declared,
  element,
  type Expr,
  member,
  Protocol,
  signature,
  Space,
  special,
  superOf,
  union,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { addParameter, declareEnumConstant, readAnnotations, readTypeParameters } from '../frame/declarations.ts';
import type { Place } from '../frame/place.ts';
import { compactType, hasNamesake } from '../frame/signatures.ts';
import type { Table } from '../frame/tables.ts';
import { initialised, initialisedField, keepAssigned, returning } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readCall } from './calls.ts';
import { CSharpFlag, Published, Special } from './conventions.ts';
import { assignTo, hasModifier } from './expressions.ts';
import { readResult } from './statements.ts';
import { type CSharp, simpleName } from './types.ts';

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

export function flagsOf(node: SyntaxNode, outer: Place<CSharp>): number {
  let flags = 0;
  for (const modifier of node.childrenOfType('modifier')) flags |= MODIFIER_FLAGS.get(modifier.text) ?? 0;
  if (node.child('explicit_interface_specifier')) return flags | CSharpFlag.ExplicitImplementation;
  if (flags & Flag.Exported) return flags;
  return flags | (outer.declaration.kind === 'class' || hasModifier(node, 'private') ? Flag.Private : Flag.Exported);
}

type WrittenParameter = { node: SyntaxNode; nameNode: SyntaxNode; name: string; type: Expr };

/** Gives `place.owner` its parameters, and binds them. */
function readParameters(list: SyntaxNode | undefined, place: Place<CSharp>): WrittenParameter[] {
  // The grammar leaves the parts of a `params` parameter directly in the list.
  return (list ? [...list.childrenOfType('parameter'), list] : []).flatMap((node) => {
    const [nameNode, type] = [node.field('name'), place.readType(node.field('type'))];
    // Both branches of an `#if` may declare the same parameter.
    if (!nameNode || place.scope.own(simpleName(nameNode))) return [];
    const name = simpleName(nameNode);
    const arity = node === list ? 'rest' : node.has('=') ? 'optional' : 'required';
    // `params` takes its items one by one, or all at once.
    const taken = arity === 'rest' ? union([element(type), type]) : initialised(type, place.read(node.after('=')));
    const isReceiver = hasModifier(node, 'this');
    if (isReceiver) place.declaration.receiver = type;
    place.scope.bind(name, isReceiver ? type : addParameter(place, { name, arity, type: taken }, () => type));
    return { node, nameNode, name, type };
  });
}

function functionName(node: SyntaxNode): string | undefined {
  if (node.type === 'operator_declaration') return `operator ${node.field('operator')?.text ?? ''}`;
  if (node.type === 'conversion_operator_declaration') return `operator ${node.field('type')?.text ?? ''}`;
  const nameNode = node.field('name');
  if (!nameNode) return undefined;
  if (node.type === 'destructor_declaration') return `~${nameNode.text}`;
  const isInitialiser = node.type === 'constructor_declaration' && hasModifier(node, 'static');
  return isInitialiser ? `static ${nameNode.text}` : simpleName(nameNode);
}

function functionFlags(node: SyntaxNode, outer: Place<CSharp>): number {
  if (node.type === 'constructor_declaration') return Flag.Constructor;
  if (node.field('body')) return 0;
  if (hasModifier(node, 'partial')) return Flag.Forward;
  return outer.declaration.kind === 'interface' ? Flag.Abstract : 0;
}

/** A method, a constructor, an operator or a local function. */
function readFunction(node: SyntaxNode, outer: Place<CSharp>, receiver?: Expr): void {
  const name = functionName(node);
  if (name === undefined) return;
  const details = { name, receiver, flags: functionFlags(node, outer) };
  const place = outer.declare(node, node.field('name') ?? node, 'method', details);
  const { declaration } = place;
  if (node.type === 'local_function_statement' && !receiver) Object.assign(declaration, { kind: 'function', flags: 0 });
  readTypeParameters(node, place);
  readAnnotations(node, place);
  const parameters = readParameters(node.field('parameters'), place);
  for (const parameter of parameters) readAnnotations(parameter.node, place, parameter.name);
  if (hasNamesake(node, functionName)) {
    declaration.signature = parameters.map((parameter) => compactType(parameter.node.field('type'))).join(',');
  }
  if (declaration.receiver !== UNKNOWN) {
    declaration.flags &= ~Flag.Static;
    declaration.namespace = Published.ExtensionMethods;
  }
  const [type, body] = [place.readType(node.field('returns') ?? node.field('type')), node.field('body')];
  const inside = place.with({ returnType: hasModifier(node, 'async') ? unwrap(type) : type });
  inside.read(node.child('constructor_initializer'));
  if (body?.type === 'arrow_expression_clause') readResult(body, inside);
  else inside.read(body);
  declaration.type = returning(type, place.returned);
}

/** The grammar predates `extension(T value) { … }`, and takes it for a constructor with local functions. */
function readConstructor(node: SyntaxNode, outer: Place<CSharp>): void {
  if (functionName(node) !== 'extension') return readFunction(node, outer);
  const [place, parameter] = [outer.inBlock(), node.field('parameters')?.child('parameter')];
  const receiver = parameter?.field('name') && place.readType(parameter.field('type'));
  if (receiver) place.bind(parameter?.field('name'), receiver);
  for (const method of node.field('body')?.childrenOfType('local_function_statement') ?? []) {
    readFunction(method, place, receiver);
  }
}

/** A record's parameters are properties. A class's are in scope in all its members, as private fields are. */
function readPrimaryConstructor(node: SyntaxNode, list: SyntaxNode, inside: Place<CSharp>): void {
  const place = inside.declare(list, inside.declaration.name, 'method', { flags: Flag.Constructor | Flag.Hidden });
  const property = Flag.Exported | CSharpFlag.Public | CSharpFlag.Settable;
  for (const { node: parameter, nameNode, name, type } of readParameters(list, place)) {
    const field = inside.declare(nameNode, name, 'field', { type });
    field.declaration.flags = node.type === 'record_declaration' ? property : Flag.Hidden | Flag.Private;
    readAnnotations(parameter, field);
    inside.facts.store(inside.owner, nameNode.line, declared(field.owner), place.scope.lookup(name)!);
  }
  const bases = node.child('base_list');
  const baseArguments = (bases?.child('primary_constructor_base_type') ?? bases)?.child('argument_list');
  if (baseArguments) readCall(baseArguments, place, superOf(inside.type), baseArguments.line);
}

function readBases(node: SyntaxNode, place: Place<CSharp>): Expr[] {
  const bases = node.child('base_list')?.children.filter(({ type }) => type !== 'argument_list') ?? [];
  return bases.map((base) => place.readType(base.type === 'primary_constructor_base_type' ? base.children[0] : base));
}

function readTypeDeclaration(node: SyntaxNode, outer: Place<CSharp>, kind: DeclarationKind): void {
  const [nameNode, list] = [node.field('name'), node.child('parameter_list')];
  if (!nameNode) return;
  let inside = outer.declare(node, nameNode, kind, { namespace: outer.type ? undefined : Published.Types }).inType();
  const { declaration, type } = inside;
  if (declaration.flags & CSharpFlag.Partial) inside = inside.with({ self: special(Special.PartialThis, [], type) });
  readTypeParameters(node, inside);
  readAnnotations(node, inside);
  if (node.type === 'delegate_declaration') {
    const types = readParameters(list, inside).map((parameter) => parameter.type);
    declaration.type = signature(types, inside.readType(node.field('type')));
    declaration.flags |= Flag.Transparent;
    return;
  }
  declaration.bases = kind === 'enum' ? [builtin('Enum')] : readBases(node, inside.outside());
  if (list) readPrimaryConstructor(node, list, inside);
  inside.readMembers(node.field('body'));
  keepAssigned(inside.facts, type, inside.assigned);
}

function readFields(node: SyntaxNode, outer: Place<CSharp>): void {
  const variables = node.child('variable_declaration');
  const kind = hasModifier(node, 'const') ? 'constant' : 'field';
  for (const declarator of variables?.childrenOfType('variable_declarator') ?? []) {
    const nameNode = declarator.field('name');
    if (!nameNode) continue;
    const place = outer.declare(node, nameNode, kind);
    const type = place.readType(variables?.field('type'));
    readAnnotations(node, place);
    const value = assignTo(declared(place.owner), declarator.after('='), place);
    place.declaration.type = initialisedField(type, value, kind === 'constant' || hasModifier(node, 'readonly'));
  }
}

function readProperty(node: SyntaxNode, outer: Place<CSharp>): void {
  const place = outer.declare(node, node.field('name') ?? 'this[]', 'field');
  const [type, accessors] = [place.readType(node.field('type')), node.field('accessors')];
  readAnnotations(node, place);
  if (node.type === 'indexer_declaration') {
    readParameters(node.field('parameters'), place);
    outer.declare(node, Protocol.Index, 'field', { flags: Flag.Hidden, type });
  }
  for (const accessor of accessors?.children ?? []) {
    if (accessor.has('set') || accessor.has('init')) place.declaration.flags |= CSharpFlag.Settable;
    const inside = place.with({ returnType: type }).inBlock();
    if (!accessor.has('get')) inside.scope.bind('value', declared(place.owner));
    inside.read(accessor.field('body'), type);
  }
  const value = assignTo(declared(place.owner), node.field('value'), place);
  place.declaration.type = initialisedField(type, value, !accessors);
}

/** What a function may hold besides statements. */
export const FUNCTION_PARTS: Table<CSharp> = {
  local_function_statement: (node, place) => readFunction(node, place),
  constructor_initializer(node, place) {
    const own = member(place.self, place.facts.at(place.type).name, Space.Call);
    readCall(node.child('argument_list'), place, node.has('base') ? superOf(place.type) : own, node.line);
  },
};

export const MEMBERS: Table<CSharp> = {
  'class_declaration|struct_declaration|record_declaration': (node, place) => readTypeDeclaration(node, place, 'class'),
  interface_declaration: (node, place) => readTypeDeclaration(node, place, 'interface'),
  enum_declaration: (node, place) => readTypeDeclaration(node, place, 'enum'),
  delegate_declaration: (node, place) => readTypeDeclaration(node, place, 'type'),
  'field_declaration|event_field_declaration': readFields,
  'property_declaration|indexer_declaration|event_declaration': readProperty,
  enum_member_declaration: (node, place) =>
    declareEnumConstant(node, node.field('name') ?? node, place).read(node.field('value')),
  constructor_declaration: readConstructor,
  'method_declaration|destructor_declaration|operator_declaration|conversion_operator_declaration': (node, place) =>
    readFunction(node, place),
};
