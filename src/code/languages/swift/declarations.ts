import { Flag, type Parameter } from '../../facts/declaration.ts';
import {
  builtin,
  declared,
  type Expr,
  instance,
  intersection,
  moduleAt,
  named,
  Protocol,
  signature,
  special,
  typeParameter,
  UNKNOWN,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { addParameter, readTypeParameters } from '../frame/declarations.ts';
import type { Place, Syntax } from '../frame/place.ts';
import { compactType, hasNamesake } from '../frame/signatures.ts';
import { members } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAttributes, wrappedType } from './attributes.ts';
import { IMPORT, Published, Special, SwiftFlag } from './conventions.ts';
import { innerName } from './expressions.ts';
import { bindingsOf, bindPattern, readAccessors, readBody } from './statements.ts';
import { identifier, type Swift, userType } from './types.ts';

/** An extension doesn't say how many parameters its type has, so it is given this many. */
const EXTENSION_PARAMETERS = [0, 1, 2];

const MODIFIER_FLAGS: ReadonlyMap<string, number> = new Map([
  ['private', SwiftFlag.FileOnly | Flag.Private],
  ['fileprivate', SwiftFlag.FileOnly],
  ['static', Flag.Static],
  ['class', Flag.Static],
  ['override', SwiftFlag.Override],
]);

/** What a declaration's `where` clause says: each name that it constrains, with the bound. */
function constraintsOf(node: SyntaxNode): { subject: string; bound: SyntaxNode }[] {
  const constraints = node.child('type_constraints')?.childrenOfType('type_constraint') ?? [];
  return constraints.flatMap(({ children: [constraint] }) => {
    const subject = constraint?.field('constrained_type')?.text;
    return subject ? { subject, bound: constraint!.children.at(-1)! } : [];
  });
}

export const DECLARATION_SYNTAX: Partial<Syntax<Swift>> = {
  flagsOf(node, { declaration: container }) {
    let flags = container.kind === 'extension' ? container.flags & SwiftFlag.FileOnly : 0;
    for (const modifier of node.child('modifiers')?.children ?? []) flags |= MODIFIER_FLAGS.get(modifier.text) ?? 0;
    return flags & SwiftFlag.FileOnly ? flags : flags | Flag.Exported;
  },
  namespaceOf({ parent }, { declaration: container }) {
    if (parent === 0) return Published.TopLevel;
    return container.kind === 'extension' ? Published.ExtensionMembers : undefined;
  },
  typeParametersOf: (node) =>
    node
      .child('type_parameters')
      ?.childrenOfType('type_parameter')
      .map((parameter) => {
        const name = identifier(parameter.children[0]);
        const stated = constraintsOf(node).flatMap(({ subject, bound }) => (subject === name ? bound : []));
        return { name, bounds: [parameter.after(':') ?? [], stated].flat() };
      }),
};

/** A `where` clause may also bound what is no parameter, such as `T.Element`. Those bounds are only mentions. */
function readGenerics(node: SyntaxNode, place: Place<Swift>): void {
  readTypeParameters(node, place);
  if (!node.child('type_parameters')) return;
  for (const { subject, bound } of constraintsOf(node)) if (!place.types.own(subject)) place.readType(bound);
}

function readBases(node: SyntaxNode, inside: Place<Swift>): Expr[] {
  return node
    .childrenOfType('inheritance_specifier')
    .map((base) => inside.outside().readType(base.field('inherits_from')));
}

function readExtension(node: SyntaxNode, outer: Place<Swift>, nameNode: SyntaxNode): void {
  const isNamed = nameNode.type === 'user_type';
  const target = isNamed ? userType(nameNode, outer).target : outer.readType(nameNode);
  const inside = outer.declare(node, nameNode, 'extension', { name: target.text }).inType();
  const { declaration, type } = inside;
  const constraints = constraintsOf(node).map(({ subject, bound }) => named(subject, inside.readType(bound)));
  const parameters = EXTENSION_PARAMETERS.map((position) => typeParameter(type, position));
  declaration.type = isNamed ? instance(target, parameters) : target;
  declaration.typeParameters = parameters.map((parameter) =>
    constraints.length > 0 ? special(Special.Constraint, [parameter, ...constraints], type) : UNKNOWN,
  );
  const ownBounds = constraints.flatMap(({ text, operands }) => (text === 'Self' ? operands : []));
  declaration.receiver = intersection([inside.self, ...ownBounds]);
  declaration.bases = readBases(node, inside);
  inside.with({ self: declaration.receiver }).readMembers(node.field('body'));
}

/** A struct that writes no initialiser of its own gets one that takes its stored properties. */
function declareMemberwiseInitialiser(node: SyntaxNode, inside: Place<Swift>): void {
  const parameters = inside.facts.declarations
    .slice(inside.type + 1)
    .filter((field) => field.parent === inside.type && field.kind === 'field' && !(field.flags & Flag.Static))
    .map(({ name, type }): Parameter => ({ name, type, arity: 'optional' }));
  inside.declare(node, 'init', 'method', { flags: Flag.Constructor | Flag.Hidden, parameters, type: inside.self });
}

function readTypeDeclaration(node: SyntaxNode, outer: Place<Swift>): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  if (!nameNode) return;
  if (node.has('extension')) return readExtension(node, outer, nameNode);
  const kind = node.has('protocol') ? 'interface' : node.has('enum') ? 'enum' : 'class';
  const inside = outer.declare(node, nameNode, kind).inType();
  readGenerics(node, inside);
  // Extensions name the type parameters too, and find them as members.
  for (const name of inside.types.ownNames()) {
    inside.declare(node, name, 'type', { flags: Flag.Hidden | Flag.Transparent, type: inside.types.own(name) });
  }
  readAttributes(node, inside);
  inside.declaration.bases = readBases(node, inside);
  inside.readMembers(body);
  if (node.has('struct') && !body?.child('init_declaration')) declareMemberwiseInitialiser(node, inside);
}

/** A `typealias`, or an `associatedtype`, which stands for its bound. */
function readTypeAlias(node: SyntaxNode, outer: Place<Swift>): void {
  const nameNode = node.child('type_identifier');
  if (!nameNode) return;
  const place = outer.declare(node, nameNode, 'type', { flags: Flag.Transparent });
  readGenerics(node, place);
  place.declaration.type = place.readType(node.fields('value').at(-1) ?? node.field('must_inherit'));
}

/** A case with a payload is a function that gives the enum. */
function readEnumCases(node: SyntaxNode, outer: Place<Swift>): void {
  const value = instance(declared(outer.type));
  node.children.forEach((nameNode, i) => {
    if (!nameNode.fills('name')) return;
    const [place, next] = [outer.declare(node, nameNode, 'constant', { flags: Flag.Static }), node.children[i + 1]];
    const hasPayload = next?.type === 'enum_type_parameters';
    place.declaration.type = hasPayload ? signature(place.readTypes(next.fields('name')), value) : value;
  });
}

/** The properties of a type, or the variables of a file. */
function readProperties(node: SyntaxNode, outer: Place<Swift>): void {
  const globalKind = node.child('value_binding_pattern')?.text === 'let' ? 'constant' : 'variable';
  for (const { pattern, annotation, value, accessors } of bindingsOf(node)) {
    const nameNode = pattern.field('bound_identifier');
    if (!nameNode) {
      bindPattern(pattern.children, outer, outer.read(value), true);
      continue;
    }
    const place = outer.declare(node, nameNode, outer.type === 0 ? globalKind : 'field');
    readAttributes(node, place);
    const type = annotation || value ? place.readType(annotation) : wrappedType(place);
    const initial = place.read(value, type);
    place.declaration.type = type === UNKNOWN ? initial : written(type, initial);
    place.store(node, declared(place.owner), initial);
    readAccessors(accessors, place, place.declaration.type);
  }
}

/** An initialiser, a deinitialiser and a subscript are named by their keyword. */
const keywordOf = ({ type }: SyntaxNode): string | undefined =>
  /^(?:init|deinit|subscript)(?=_declaration)/.exec(type)?.[0];

/** The first name of a parameter is its label. */
const labelOf = (parameter: SyntaxNode): string => `${identifier(parameter.children[0])}:`;

function labelledName(node: SyntaxNode): string | undefined {
  const labels = node.childrenOfType('parameter').map(labelOf).join('');
  return labels ? `${keywordOf(node) ?? identifier(node.field('name'))}(${labels})` : undefined;
}

/** Labels are part of a function's name. Types are added only where overloads share those. */
function signatureOf(node: SyntaxNode): string {
  const parameters = node.childrenOfType('parameter');
  if (!hasNamesake(node, labelledName)) return parameters.map(labelOf).join('');
  return parameters.map((parameter) => labelOf(parameter) + compactType(parameter.children.at(-1))).join(',');
}

function readParameter(node: SyntaxNode, place: Place<Swift>): void {
  const declaredType = place.readType(node.children.at(-1));
  // To its callers, an autoclosure is the value that it gives.
  const isDeferred = declaredType.op === 'signature' && node.text.includes('@autoclosure');
  const type = isDeferred ? declaredType.operands[0]! : declaredType;
  // A default of `nil` is a bare token, and so is a part but no child.
  const next = node.parent!.parts[node.parent!.parts.indexOf(node) + 1];
  const defaultValue = next?.tokenBefore === '=' || next?.fills('default_value') ? next : undefined;
  place.read(defaultValue, type);
  const arity = node.has('...') ? 'rest' : defaultValue ? 'optional' : 'required';
  const value = addParameter(place, { name: identifier(node.children[0]), type, arity }, (item) =>
    builtin('Array', [item]),
  );
  place.bind(innerName(node), isDeferred ? declaredType : value);
}

/** Tells the linker what a subscript, a call and the items of a literal give for the enclosing type. */
function declareOperator(node: SyntaxNode, outer: Place<Swift>, { declaration, owner }: Place<Swift>): void {
  const { name, type, parameters } = declaration;
  const [first, flags] = [parameters[0], Flag.Hidden];
  if (name === 'subscript') outer.declare(node, Protocol.Index, 'field', { flags, type });
  if (name === 'callAsFunction') outer.declare(node, Protocol.Call, 'alias', { flags, type: declared(owner) });
  if (first?.name === 'arrayLiteral') outer.declare(node, Protocol.Element, 'field', { flags, type: first.type });
}

/** A function, a method, an initialiser or a subscript. */
function readFunction(node: SyntaxNode, outer: Place<Swift>): void {
  const name = keywordOf(node) ?? node.field('name') ?? '';
  const place = outer.declare(node, name, outer.isInType ? 'method' : 'function', { signature: signatureOf(node) });
  const { declaration } = place;
  if (declaration.name === 'init') declaration.flags |= Flag.Constructor;
  if (outer.declaration.kind === 'interface') declaration.flags |= Flag.Abstract;
  if (node.has('class')) declaration.flags |= Flag.Static;
  readAttributes(node, place);
  readGenerics(node, place);
  for (const parameter of node.childrenOfType('parameter')) readParameter(parameter, place);
  const returnType = node.fields('return_type').findLast((part) => part.isNamed);
  declaration.type = declaration.name === 'init' ? outer.self : place.readType(returnType);
  if (outer.isInType) declareOperator(node, outer, place);
  readAccessors(node.child('computed_property'), place, declaration.type);
  readBody(node.field('body')?.child('statements'), place, declaration.type);
}

/** These may stand in a body as well as in a type. */
export const DECLARATIONS: Table<Swift> = {
  'class_declaration|protocol_declaration': readTypeDeclaration,
  'typealias_declaration|associatedtype_declaration': readTypeAlias,
  'function_declaration|protocol_function_declaration': readFunction,
  'init_declaration|deinit_declaration|subscript_declaration': readFunction,
};

export const MEMBERS: Table<Swift> = {
  import_declaration(node, place) {
    const type = moduleAt(identifier(node.child('identifier')?.children[0]));
    const namespace = node.child('modifiers')?.text.includes('_exported') ? Published.Reexports : undefined;
    place.facts.requires(type.text);
    place.declare(node, IMPORT, 'alias', { parent: 0, type, namespace });
  },
  'property_declaration|protocol_property_declaration': readProperties,
  enum_entry: readEnumCases,
  ERROR: members,
};
