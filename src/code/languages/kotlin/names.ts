/** What the names of values and of types stand for at some place in a file. */
import { type Expr, instance, member, name, named, signature, Space, special, UNKNOWN } from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { RECEIVER, Special } from './conventions.ts';

/** What a `Place` in a Kotlin file keeps track of. Its `scope` also binds `this` and each `this@label`. */
export interface Kotlin {
  readonly packageName: string;
  /** The implicit receivers that the enclosing declarations don't give: those of lambdas and casts, innermost first. */
  readonly receivers: readonly Expr[];
  /** The name of the function whose arguments are being read, which labels the lambdas among them. */
  readonly label?: string;
  /** The inside of the nearest class's primary constructor, whose parameters its initialisers see. */
  readonly constructing?: Place<Kotlin>;
}

/** An identifier without its backticks. */
export const nameOf = ({ text }: SyntaxNode): string => (text.startsWith('`') ? text.slice(1, -1) : text);

export const identifierIn = (node: SyntaxNode): SyntaxNode | undefined => node.child('simple_identifier');

export function withReceiver(place: Place<Kotlin>, receiver: Expr | undefined): Place<Kotlin> {
  return receiver ? place.withState({ receivers: [receiver, ...place.state.receivers] }) : place;
}

/** A name that is no local. It may be a member of an implicit receiver. */
export function bareName(text: string, { owner, state }: Place<Kotlin>, space?: Space): Expr {
  const plain = name(text, owner, space);
  return state.receivers.length === 0 ? plain : special(Special.Implicit, [plain, ...state.receivers]);
}

/** What a name stands for here, without recording its use. */
export function valueNamed(text: string, place: Place<Kotlin>): Expr {
  return place.scope.lookup(text) ?? place.types.lookup(text) ?? bareName(text, place);
}

export function readIdentifier(node: SyntaxNode, place: Place<Kotlin>): Expr {
  return place.scope.lookup(nameOf(node)) ?? place.use(node, valueNamed(nameOf(node), place));
}

export const isType = ({ type }: SyntaxNode): boolean =>
  /^(?:user|nullable|not_nullable|function|parenthesized)_type$/.test(type);

export const typeIn = (node: SyntaxNode): SyntaxNode | undefined => node.children.find(isType);

export const readTypeIn = (node: SyntaxNode, place: Place<Kotlin>): Expr => place.readType(typeIn(node));

/** The class or type parameter that the identifiers directly in `node` name. */
export function typeNamed(node: SyntaxNode, place: Place<Kotlin>): Expr {
  const [first, ...rest] = node.childrenOfType('type_identifier').flatMap((part) => nameOf(part).split('.'));
  if (first === undefined) return UNKNOWN;
  const outermost = place.types.lookup(first) ?? name(first, place.type, Space.Type);
  return rest.reduce((type, part) => member(type, part, Space.Type), outermost);
}

export function readTypeArguments(node: SyntaxNode | undefined, place: Place<Kotlin>): Expr[] {
  return place.readTypes(node?.children.findLast(({ type }) => type === 'type_arguments')?.children);
}

/** A value of a type that needs no mention, such as a supertype. */
export function instanceNamed(node: SyntaxNode, place: Place<Kotlin>): Expr {
  return instance(typeNamed(node, place), readTypeArguments(node, place));
}

function readNamedType(node: SyntaxNode, place: Place<Kotlin>): Expr {
  return place.useType(node, typeNamed(node, place), readTypeArguments(node, place));
}

export const TYPES: Table<Kotlin> = {
  user_type: readNamedType,
  // Whether a value may be null makes no difference to what is called.
  'nullable_type|not_nullable_type|parenthesized_type|type_projection|parameter': readTypeIn,
  function_type(node, place) {
    const parameters = place.readTypes(node.child('function_type_parameters')?.children);
    if (node.has('.')) parameters.push(named(RECEIVER, readNamedType(node, place)));
    return signature(parameters, place.readType(node.children.at(-1)));
  },
};
