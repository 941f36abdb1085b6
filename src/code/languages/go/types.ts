/** Types and signatures. A scope holds the names of local types and of type parameters beside those of variables. */
import type { Parameter } from '../../facts/declaration.ts';
import {
  builtin,
  type Expr,
  intersection,
  member,
  name,
  named,
  record,
  signature,
  tuple,
  UNKNOWN,
} from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Go } from './conventions.ts';

const PLAIN_TYPES = 'any bool comparable complex64 complex128 error float32 float64 string uintptr';
const INTEGER_TYPES = 'int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64';
export const PREDECLARED_TYPES: ReadonlyMap<string, Expr> = new Map([
  ...`${PLAIN_TYPES} ${INTEGER_TYPES}`.split(' ').map((type) => [type, builtin(type)] as const),
  ['byte', builtin('uint8')],
  ['rune', builtin('int32')],
]);

export const sliceOf = (item: Expr): Expr => builtin('slice', [item]);
export const typesOf = (parameters: readonly Parameter[]): Expr[] => parameters.map(({ type }) => type);

/** The identifier `T` in `*pkg.T[Args]`. */
export function simpleNameOf(type: SyntaxNode | undefined): SyntaxNode | undefined {
  return !type || type.type === 'type_identifier' ? type : simpleNameOf(type.field('name') ?? type.children[0]);
}

function readParameters(list: SyntaxNode | undefined, place: Place<Go>): Parameter[] {
  return (list?.children ?? []).flatMap((node) => {
    const [type, names] = [place.readType(node.field('type')), node.fields('name').map(({ text }) => text)];
    const arity = node.type === 'variadic_parameter_declaration' ? 'rest' : 'required';
    return (names.length > 0 ? names : ['']).map((text): Parameter => ({ name: text, type, arity }));
  });
}

export interface Signature {
  parameters: Parameter[];
  results: Parameter[];
  /** The one result, or a tuple of none or several. */
  returns: Expr;
}

export function readSignature(node: SyntaxNode, place: Place<Go>): Signature {
  const [parameters, result] = [readParameters(node.field('parameters'), place), node.field('result')];
  if (result && result.type !== 'parameter_list') return { parameters, results: [], returns: place.readType(result) };
  const results = readParameters(result, place);
  return { parameters, results, returns: results.length === 1 ? results[0]!.type : tuple(typesOf(results)) };
}

/** The type as such that `T` or `pkg.T` names. The grammar can't always tell those from expressions. */
function typeName({ text, children: [qualifier, last] }: SyntaxNode, place: Place<Go>): Expr {
  if (!qualifier) return place.scope.lookup(text) ?? PREDECLARED_TYPES.get(text) ?? name(text, 0);
  return last ? member(typeName(qualifier, place), last.text) : UNKNOWN;
}

function anonymousType(members: readonly SyntaxNode[], place: Place<Go>): Expr {
  const [fields, embedded]: [Expr[], Expr[]] = [[], []];
  for (const node of members) {
    const [type, names] = [place.readType(node.field('type') ?? node), node.fields('name')];
    if (names.length === 0) embedded.push(type);
    for (const field of names) fields.push(named(field.text, type));
  }
  return intersection([record(fields), ...embedded]);
}

/** Pointers are left out, since selectors see through them. */
export const TYPES: Table<Go> = {
  'type_identifier|identifier|qualified_type|selector_expression|generic_type'(node, place) {
    const typeArgs = place.readTypes(node.field('type_arguments')?.children);
    const type = typeName(node.field('type') ?? node, place);
    return ['name', 'member', 'declared'].includes(type.op) ? place.useType(node, type, typeArgs) : type;
  },
  'pointer_type|unary_expression|parenthesized_type|negated_type': (node, place) => place.readType(node.children[0]),
  'type_elem|type_constraint'(node, place) {
    // A choice of types offers none of their methods.
    const [only, another] = place.readTypes(node.children);
    return another ? UNKNOWN : only;
  },
  'slice_type|array_type|implicit_length_array_type': (node, place) => sliceOf(place.readType(node.field('element'))),
  map_type: (node, place) => builtin('map', [place.readType(node.field('key')), place.readType(node.field('value'))]),
  channel_type: (node, place) => builtin('chan', [place.readType(node.field('value'))]),
  'function_type|method_elem'(node, place) {
    const { parameters, returns } = readSignature(node, place);
    return signature(typesOf(parameters), returns);
  },
  struct_type: (node, place) => anonymousType(node.children[0]?.children ?? [], place),
  interface_type: ({ children }, place) =>
    children.length === 0 ? PREDECLARED_TYPES.get('any') : anonymousType(children, place),
};
