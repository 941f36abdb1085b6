import {
  builtin,
  type Expr,
  intersection,
  member,
  moduleAt,
  name,
  signature,
  Space,
  special,
  specialised,
  UNKNOWN,
} from '../../facts/expr.ts';
import { labelledTuple } from '../frame/expressions.ts';
import type { Place, Syntax } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { Special, withArity } from './conventions.ts';

export interface CSharp {
  /** Reads the arguments of a `TEMPLATE_CALL`. */
  readonly readTemplateCall?: (args: readonly SyntaxNode[], place: Place<CSharp>) => void;
}

/** The name in `Name` or `Name<Args>`. `@` only lets a keyword be a name. */
export function simpleName(node: SyntaxNode): string {
  const { text } = node.type === 'generic_name' ? (node.children[0] ?? node) : node;
  return text.startsWith('@') ? text.slice(1) : text;
}

export const itemName = (position: number): string => `Item${position + 1}`;

export function typeArguments(node: SyntaxNode, place: Place<CSharp>): Expr[] {
  return place.readTypes(node.child('type_argument_list')?.children);
}

/** A type or a namespace as such, where `readType` gives a value of it. */
export function typeName(node: SyntaxNode, place: Place<CSharp>): Expr {
  const last = node.field('name') ?? node;
  const args = typeArguments(last, place);
  const text = withArity(simpleName(last), args.length);
  if (node.type === 'identifier' || node.type === 'generic_name') {
    return place.types.lookup(text) ?? specialised(name(text, place.owner, Space.Type), args);
  }
  const qualifier = node.field('qualifier');
  if (!qualifier && node.type !== 'alias_qualified_name') return place.readType(node);
  return specialised(member(qualifier ? typeName(qualifier, place) : moduleAt(''), text, Space.Type), args);
}

/** The library's delegates take any number of type arguments, so they are read as the function types that they are. */
const GENERIC_DELEGATES = new Map<string, (...args: Expr[]) => Expr | undefined>([
  ['Action', (...args) => signature(args, UNKNOWN)],
  ['Func', (...args) => signature(args.slice(0, -1), args.at(-1)!)],
  ['Predicate', (...args) => signature(args, builtin('bool'))],
  ['Comparison', (item) => signature([item, item], builtin('int'))],
  ['EventHandler', (event) => signature([UNKNOWN, event], UNKNOWN)],
  ['Expression', (delegate) => (delegate.op === 'signature' ? delegate : undefined)],
]);

/** What a declaration's `where` clause says of one type parameter. */
function constraintsOn(text: string, node: SyntaxNode): readonly SyntaxNode[] {
  const clauses = node.childrenOfType('type_parameter_constraints_clause');
  return clauses.find(({ children }) => children[0]?.text === text)?.children.slice(1) ?? [];
}

function isStructParameter(text: string, node: SyntaxNode | undefined): boolean {
  if (!node) return false;
  return constraintsOn(text, node).some((bound) => bound.text === 'struct') || isStructParameter(text, node.parent);
}

/** `int?` is another type than `int`, while `string?` is only a hint. A name may be either. */
function readNullable(node: SyntaxNode, place: Place<CSharp>): Expr {
  const [type, text] = [place.readType(node.field('type')), node.field('type')?.text ?? ''];
  const mayBeStruct =
    type.op === 'typeParameter' ? isStructParameter(text, node) : /^(?!string$|object$)[\w.]+$/.test(text);
  return mayBeStruct ? special(Special.Nullable, [type]) : type;
}

/** `var` has no entry, and so is `UNKNOWN`. */
export const TYPES: Table<CSharp> = {
  predefined_type: (node) => builtin(node.text),
  'identifier|generic_name|qualified_name|alias_qualified_name'(node, place) {
    const type = typeName(node, place);
    const [target, ...args] = type.op === 'specialised' ? type.operands : [type];
    const [value, text] = [place.useType(node, target!, args), simpleName(node.field('name') ?? node)];
    if (args.length > 0) return GENERIC_DELEGATES.get(text)?.(...args) ?? value;
    // Projects often have an `Action` of their own.
    return text === 'Action' ? intersection([value, signature([], UNKNOWN)]) : value;
  },
  nullable_type: readNullable,
  'ref_type|scoped_type|pointer_type': (node, place) => place.readType(node.field('type')),
  array_type: (node, place) => builtin('array', [place.readType(node.field('type'))]),
  tuple_type: ({ children }, place) =>
    labelledTuple(children, itemName, (item) => [item.field('name')?.text, place.readType(item.field('type'))]),
};

export const typeParametersOf: Syntax<CSharp>['typeParametersOf'] = (node) =>
  node.child('type_parameter_list')?.children.map((parameter) => {
    const text = parameter.field('name')?.text ?? '';
    return { name: text, bounds: constraintsOn(text, node).flatMap((constraint) => constraint.field('type') ?? []) };
  });
