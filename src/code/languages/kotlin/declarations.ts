import { Flag } from '../../facts/declaration.ts';
import { builtin, declared, type Expr, parameter, superOf, UNKNOWN } from '../../facts/expr.ts';
import {
  addParameter,
  declareAnonymous,
  declareEnumConstant,
  hideLocals,
  readAnnotations,
  readTypeParameters,
  typeDeclaration,
} from '../frame/declarations.ts';
import { lambda } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import { children, members, skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { initialisedField, isText, returning } from '../frame/typed-forms.ts';
import { arrayOf, isString, JvmFlag, jvmNameMarker, Marker, STRING } from '../jvm/conventions.ts';
import { declareEnumMethods, erased, ownConstructor } from '../jvm/file-facts.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readArguments } from './calls.ts';
import { hasModifier, jvmNameOf, visibilityOf, withdrawalOf } from './modifiers.ts';
import { identifierIn, instanceNamed, isType, type Kotlin, nameOf, readTypeIn, typeIn, withReceiver } from './names.ts';
import { initialiserOf } from './statements.ts';

const UNIT = builtin('void');

/** Of a function, or of a constructor of either kind. */
function parametersOf(node: SyntaxNode): SyntaxNode[] {
  return node.child('function_value_parameters')?.childrenOfType('parameter') ?? node.childrenOfType('class_parameter');
}

function signatureOf(node: SyntaxNode, receiver?: SyntaxNode): string {
  const types = parametersOf(node).map(
    (each) => erased(typeIn(each)?.text ?? '') + (hasModifier(each, 'vararg') ? '...' : ''),
  );
  return (receiver ? [erased(receiver.text), ...types] : types).join(',');
}

/** Gives `place.owner` its parameters, and binds them. */
function readParameters(callable: SyntaxNode, place: Place<Kotlin>): void {
  // A default of `null` has no node, so only the tokens show it.
  const tokensByParameter = callable.child('function_value_parameters')?.tokens.join('').split(',');
  parametersOf(callable).forEach((node, position) => {
    const [name, declaredType] = [nameOf(identifierIn(node) ?? node), readTypeIn(node, place)];
    const isOptional = tokensByParameter?.[position]?.includes('=') ?? node.has('=');
    // The grammar leaves the default of a function's parameter beside it.
    const next = node.sibling(1);
    const fallback = place.read(next?.tokenBefore === '=' ? next : node.after('='), declaredType);
    const type = isText(fallback) ? initialisedField(declaredType, fallback, false) : declaredType;
    const arity = hasModifier(node, 'vararg') ? 'rest' : isOptional ? 'optional' : 'required';
    // A property's annotations are not the parameter's.
    if (!node.child('binding_pattern_kind')) readAnnotations(node, place, name);
    place.scope.bind(name, addParameter(place, { name, type, arity }, arrayOf));
  });
}

/** Makes `receiver` the `this` of the body of `place.owner`. */
function withThis(place: Place<Kotlin>, receiver: Expr): Place<Kotlin> {
  place.scope.bind('this', receiver);
  place.scope.bind(`this@${place.declaration.name}`, receiver);
  // It must come before the receivers of the lambdas around it.
  return place.state.receivers.length > 0 ? withReceiver(place, receiver) : place;
}

/** Lets Java find a function or a property by the name that `@JvmName` gives it. */
function declareJvmName(node: SyntaxNode, place: Place<Kotlin>): void {
  const jvmName = jvmNameOf(node);
  if (jvmName === undefined) return;
  place.declaration.flags |= JvmFlag.Renamed;
  const { parent } = place.declaration;
  place.declare(node, jvmNameMarker(jvmName), 'alias', { parent, type: declared(place.owner) });
}

/** The type that an extension extends, which stands before its name. */
function receiverOf(node: SyntaxNode, nameNode: SyntaxNode): SyntaxNode | undefined {
  return node.children.find((child) => child.end <= nameNode.start && isType(child));
}

/** Reads what stands before the name of a function or a property, and gives the place of the rest. */
function readHeading(node: SyntaxNode, receiver: SyntaxNode | undefined, place: Place<Kotlin>): Place<Kotlin> {
  readTypeParameters(node, place);
  readAnnotations(node, place);
  if (!receiver) return place;
  const type = place.readType(receiver);
  // `UNKNOWN` would mean that it has none.
  place.declaration.receiver = type === UNKNOWN ? builtin('Object') : type;
  return withThis(place, place.declaration.receiver);
}

function readFunction(node: SyntaxNode, outer: Place<Kotlin>): void {
  const [nameNode, body] = [identifierIn(node), node.child('function_body')];
  if (!nameNode) return;
  const receiver = receiverOf(node, nameNode);
  const bodiless = outer.isInType ? Flag.Abstract : Flag.Forward;
  const details = { flags: withdrawalOf(node) | (body ? 0 : bodiless), signature: signatureOf(node, receiver) };
  const heading = outer.declare(node, nameNode, outer.isInType ? 'method' : 'function', details);
  const place = readHeading(node, receiver, heading);
  readParameters(node, place);
  const type = place.readType(node.children.find((child) => child !== receiver && isType(child)));
  const value = body ? place.read(body, type) : UNIT;
  place.declaration.type = type === UNKNOWN ? value : returning(type, place.returned);
  declareJvmName(node, place);
}

function readSecondaryConstructor(node: SyntaxNode, outer: Place<Kotlin>): void {
  const place = outer.declare(node, node.child('function_value_parameters') ?? node, 'method', {
    name: outer.declaration.name,
    flags: withdrawalOf(node) | Flag.Constructor,
    signature: signatureOf(node),
  });
  readParameters(node, place);
  const delegation = node.child('constructor_delegation_call');
  if (delegation) {
    const callee = delegation.has('this') ? ownConstructor(place) : superOf(place.type);
    place.call({ line: delegation.line, endLine: delegation.line }, callee, readArguments(delegation, place));
  }
  place.read(node.child('statements'));
}

/** The getter and setter of a property, which the grammar puts either inside it or after it. */
function accessorsOf(property: SyntaxNode): SyntaxNode[] {
  const isAccessor = ({ type }: SyntaxNode): boolean => type === 'getter' || type === 'setter';
  const accessors = property.children.filter(isAccessor);
  for (let next = property.sibling(1); next && isAccessor(next); next = next.sibling(1)) accessors.push(next);
  return accessors;
}

function readAccessor(accessor: SyntaxNode, type: Expr, outer: Place<Kotlin>): Expr {
  // What it returns is no function's result.
  const place = outer.inLambda();
  place.scope.bind('field', declared(place.owner));
  place.bind(accessor.child('parameter_with_optional_type')?.child('simple_identifier'), declared(place.owner));
  return place.read(accessor.child('function_body'), type);
}

function readProperty(node: SyntaxNode, outer: Place<Kotlin>): void {
  const variable = node.child('variable_declaration');
  const nameNode = variable && identifierIn(variable);
  if (!variable || !nameNode) return;
  const [accessors, initialiser] = [accessorsOf(node), initialiserOf(node)];
  const kind = hasModifier(node, 'const') ? 'constant' : outer.isInType ? 'field' : 'variable';
  const { endLine } = accessors.at(-1) ?? node;
  const receiver = receiverOf(node, nameNode);
  const place = readHeading(node, receiver, outer.declare(node, nameNode, kind, { flags: JvmFlag.Property, endLine }));
  const type = readTypeIn(variable, place);
  const initialising = receiver ? place : (outer.state.constructing ?? outer).inDeclaration(place.owner);
  const value = initialising.read(initialiser, type);
  place.store(node, declared(place.owner), value);
  const results = accessors.map((accessor) => readAccessor(accessor, type, place));
  const given = initialiser ? value : (results[accessors.findIndex((each) => each.type === 'getter')] ?? UNKNOWN);
  const known = type === UNKNOWN && isString(given) ? STRING : type;
  const isConstant = node.child('binding_pattern_kind')?.text === 'val';
  place.declaration.type = known === UNKNOWN ? given : initialisedField(known, given, isConstant);
  declareJvmName(node, place);
}

function basesOf(node: SyntaxNode, place: Place<Kotlin>): Expr[] {
  // The superclass may be listed anywhere, but its members come first.
  const rankOf = (specifier: SyntaxNode): number => (specifier.child('constructor_invocation') ? 0 : 1);
  const specifiers = node.childrenOfType('delegation_specifier').toSorted((a, b) => rankOf(a) - rankOf(b));
  const bases = specifiers.map((specifier) => {
    const type = specifier.child('user_type') ?? specifier.children[0]?.child('user_type');
    return type ? instanceNamed(type, place) : readTypeIn(specifier, place);
  });
  return node.has('enum') ? [...bases, builtin('Enum')] : bases;
}

/** What the compiler writes for a data class. */
function declareDataMethods(node: SyntaxNode, inside: Place<Kotlin>, { declaration }: Place<Kotlin>): void {
  const parameters = declaration.parameters.map((component) => ({ ...component, arity: 'optional' as const }));
  inside.declare(node, 'copy', 'method', { flags: Flag.Hidden, type: inside.self, parameters });
  parameters.forEach(({ type }, i) =>
    inside.declare(node, `component${i + 1}`, 'method', { flags: Flag.Hidden, type }),
  );
}

/** It is no symbol: what it and the `init` blocks do counts for the class. Gives the place inside it. */
function readPrimaryConstructor(node: SyntaxNode, inside: Place<Kotlin>): Place<Kotlin> {
  const flags = visibilityOf(node, inside) | Flag.Hidden | Flag.Constructor;
  const place = inside.declare(node, inside.declaration.name, 'method', { flags, signature: signatureOf(node) });
  readParameters(node, place);
  parametersOf(node).forEach((property, position) => {
    if (!property.child('binding_pattern_kind')) return;
    const { type, arity } = place.declaration.parameters[position]!;
    const details = { flags: JvmFlag.Property, type: arity === 'rest' ? arrayOf(type) : type };
    const field = inside.declare(property, identifierIn(property) ?? '', 'field', details);
    inside.store(property, declared(field.owner), parameter(place.owner, position));
    readAnnotations(property, field);
    declareJvmName(property, field);
  });
  if (hasModifier(node.parent!, 'data')) declareDataMethods(node, inside, place);
  return place;
}

/** `creating` is where an anonymous object is made, from which its superclass's constructor is called. */
function readClassBody(node: SyntaxNode, heading: Place<Kotlin>, creating?: Place<Kotlin>): void {
  const inside = withThis(heading, heading.self);
  const primary = node.child('primary_constructor');
  const constructing = primary ? readPrimaryConstructor(primary, inside) : inside;
  const caller = creating ?? constructing;
  for (const specifier of node.childrenOfType('delegation_specifier')) {
    const invocation = specifier.child('constructor_invocation');
    if (invocation) caller.call(invocation, superOf(inside.type), readArguments(invocation, caller));
    caller.read(specifier.child('explicit_delegation')?.after('by'));
  }
  const body = node.child('class_body') ?? node.child('enum_class_body');
  const variables = body?.children.flatMap((member) => member.child('variable_declaration')?.children[0]?.text ?? []);
  hideLocals(inside, variables ?? []);
  inside.withState({ constructing }).readMembers(body);
}

/** Gives an instance of it. */
function readAnonymousObject(node: SyntaxNode, outer: Place<Kotlin>, bases: readonly Expr[]): Expr {
  const [inside, object] = declareAnonymous(node, outer, bases);
  readClassBody(node, inside, outer);
  return object;
}

/** These may stand in a function too. */
export const DECLARATIONS: Table<Kotlin> = {
  function_declaration: readFunction,
  anonymous_function: lambda({
    parameters: parametersOf,
    name: identifierIn,
    type: typeIn,
    readBody(node, place) {
      const type = readTypeIn(node, place);
      const value = place.read(node.child('function_body'), type);
      return type === UNKNOWN ? value : type;
    },
  }),
  function_body(node, place, type) {
    if (!node.has('=')) {
      children(node, place);
      return UNIT;
    }
    const value = place.read(node.children[0], type);
    place.returns(node.children[0] ?? node, value);
    return value;
  },
  'class_declaration|object_declaration|companion_object': typeDeclaration({
    kind: 'class',
    name: (node) => node.child('type_identifier') ?? (node.type === 'companion_object' ? node : undefined),
    details: (node) => ({
      ...(node.child('type_identifier') ? {} : { name: 'Companion' }),
      kind: (['interface', 'enum'] as const).find((keyword) => node.has(keyword)) ?? 'class',
      flags: (hasModifier(node, 'abstract') ? Flag.Abstract : 0) | (node.has('object') ? JvmFlag.Singleton : 0),
    }),
    bases: basesOf,
    readBody(node, inside) {
      const { facts, type, declaration } = inside;
      if (node.type === 'companion_object')
        inside.declare(node, Marker.Companion, 'alias', { parent: declaration.parent, type: declared(type) });
      readClassBody(node, inside);
      if (node.has('enum')) declareEnumMethods(facts, type);
    },
  }),
  object_literal: (node, place) => readAnonymousObject(node, place, basesOf(node, place)),
};

export const MEMBERS: Table<Kotlin> = {
  'function_declaration|class_declaration|object_declaration|companion_object': (node, place) => place.read(node),
  property_declaration: readProperty,
  secondary_constructor: readSecondaryConstructor,
  enum_entry(node, outer) {
    const nameNode = identifierIn(node);
    if (!nameNode) return;
    const place = declareEnumConstant(node, nameNode, outer);
    place.call(nameNode, ownConstructor(place, place.declaration.type), readArguments(node, place));
    if (node.child('class_body')) readAnonymousObject(node, place, [place.declaration.type]);
  },
  type_alias(node, outer) {
    const nameNode = node.child('type_identifier');
    if (!nameNode) return;
    const place = outer.declare(node, nameNode, 'type', { flags: Flag.Transparent });
    readTypeParameters(node, place);
    place.declaration.type = readTypeIn(node, place);
  },
  ERROR: members,
  'package_header|import_list|file_annotation|getter|setter': skip,
};
