/** Functions, constructors and properties. */
import { Flag } from '../../facts/declaration.ts';
import { builtin, declared, type Expr, superOf, UNKNOWN } from '../../facts/expr.ts';
import { addParameter, readAnnotations, readTypeParameters } from '../frame/declarations.ts';
import { lambda } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import { children } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { initialisedField, isText, returning } from '../frame/typed-forms.ts';
import { erased, ownConstructor } from '../jvm/file-facts.ts';
import { arrayOf, isString, JvmFlag, jvmNameMarker, STRING } from '../jvm/vocabulary.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readArguments } from './calls.ts';
import { hasModifier, jvmNameOf, siblingOf, withdrawalOf } from './modifiers.ts';
import { identifierIn, isType, type Kotlin, nameOf, readTypeIn, typeIn, withReceiver } from './names.ts';
import { initialiserOf } from './statements.ts';

const UNIT = builtin('void');

/** Of a function, or of a constructor of either kind. */
export function parametersOf(node: SyntaxNode): SyntaxNode[] {
  return node.child('function_value_parameters')?.childrenOfType('parameter') ?? node.childrenOfType('class_parameter');
}

export function signatureOf(node: SyntaxNode, receiver?: SyntaxNode): string {
  const types = parametersOf(node).map(
    (parameter) => erased(typeIn(parameter)?.text ?? '') + (hasModifier(parameter, 'vararg') ? '...' : ''),
  );
  return (receiver ? [erased(receiver.text), ...types] : types).join(',');
}

/** Gives `place.owner` its parameters, and binds them. */
export function readParameters(callable: SyntaxNode, place: Place<Kotlin>): void {
  // A default of `null` has no node, so only the tokens show it.
  const tokensByParameter = callable.child('function_value_parameters')?.tokens.join('').split(',');
  parametersOf(callable).forEach((node, position) => {
    const [name, declaredType] = [nameOf(identifierIn(node) ?? node), readTypeIn(node, place)];
    const isOptional = tokensByParameter?.[position]?.includes('=') ?? node.has('=');
    const next = siblingOf(node, 1);
    const fallback = place.read(next?.tokenBefore === '=' ? next : node.after('='), declaredType);
    const type = isText(fallback) ? initialisedField(declaredType, fallback, false) : declaredType;
    const arity = hasModifier(node, 'vararg') ? 'rest' : isOptional ? 'optional' : 'required';
    // A property's annotations are not the parameter's.
    if (!node.child('binding_pattern_kind')) readAnnotations(node, place, name);
    place.scope.bind(name, addParameter(place, { name, type, arity }, arrayOf));
  });
}

/** Makes `receiver` the `this` of the body of `place.owner`. */
export function withThis(place: Place<Kotlin>, receiver: Expr): Place<Kotlin> {
  place.scope.bind('this', receiver);
  place.scope.bind(`this@${place.declaration.name}`, receiver);
  // It must come before the receivers of the lambdas around it.
  return place.state.receivers.length > 0 ? withReceiver(place, receiver) : place;
}

/** Lets Java find a function or a property by the name that `@JvmName` gives it. */
export function declareJvmName(node: SyntaxNode, place: Place<Kotlin>): void {
  const jvmName = jvmNameOf(node);
  if (jvmName === undefined) return;
  place.declaration.flags |= JvmFlag.Renamed;
  place.declare(node, jvmNameMarker(jvmName), 'alias', {
    parent: place.declaration.parent,
    type: declared(place.owner),
  });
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

export function readSecondaryConstructor(node: SyntaxNode, outer: Place<Kotlin>): void {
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
  for (let next = siblingOf(property, 1); next && isAccessor(next); next = siblingOf(next, 1)) accessors.push(next);
  return accessors;
}

function readAccessor(accessor: SyntaxNode, type: Expr, outer: Place<Kotlin>): Expr {
  // What it returns is no function's result.
  const place = outer.inLambda();
  place.scope.bind('field', declared(place.owner));
  place.bind(accessor.child('parameter_with_optional_type')?.child('simple_identifier'), declared(place.owner));
  return place.read(accessor.child('function_body'), type);
}

export function readProperty(node: SyntaxNode, outer: Place<Kotlin>): void {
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

export const FUNCTIONS: Table<Kotlin> = {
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
};
