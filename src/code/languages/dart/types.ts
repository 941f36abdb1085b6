import { type Expr, member, name, named, record, signature, Space, tuple, UNKNOWN } from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

export interface Dart {
  /** What the sections of the nearest cascade apply to. */
  cascaded: Expr;
}

export const isType = ({ type }: SyntaxNode): boolean => /^(?:type|(?:function|record|void)_type)$/.test(type);
export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType);

export function typeArgumentsOf(node: SyntaxNode | undefined, place: Place<Dart>): Expr[] {
  return place.readTypes(node?.child('type_arguments')?.children.filter(isType));
}

/** The type itself, and no value of it. A second name may also be a constructor's. */
export function typeNamed(node: SyntaxNode | undefined, place: Place<Dart>): Expr {
  const [first, ...others] = node?.childrenOfType('type_identifier') ?? [];
  if (!first || first.text === 'dynamic') return UNKNOWN;
  const start = place.types.lookup(first.text) ?? name(first.text, 0, Space.Type);
  return others.reduce((owner, { text }) => member(owner, text), start);
}

/** A record's positional fields are also read by the names `$1`, `$2` and so on. */
export function recordOf(fields: readonly Expr[]): Expr {
  if (fields.every(({ op }) => op !== 'named')) return tuple(fields);
  return record(fields.map((field, at) => (field.op === 'named' ? field : named(`$${at + 1}`, field))));
}

export const TYPES: Table<Dart> = {
  type: (node, place) => place.useType(node, typeNamed(node, place), typeArgumentsOf(node, place)),
  function_type(node, place) {
    const listed = node.child('parameter_type_list')?.children ?? [];
    const parameters = listed.flatMap((one) => (one.type === 'normal_parameter_type' ? one : one.children));
    return signature(place.readTypes(parameters), place.readType(typeIn(node)));
  },
  'normal_parameter_type|optional_positional_parameter_types|named_parameter_types|typed_identifier|record_type_field':
    (node, place) => place.readTypes(node.children).find((type) => type !== UNKNOWN),
  record_type: (node, place) => recordOf(place.readTypes(node.children)),
  record_type_named_field: (node, place) =>
    named(
      (node.child('typed_identifier') ?? node).children.at(-1)?.text ?? '',
      place.readTypes(node.children)[0] ?? UNKNOWN,
    ),
};
