import { call, declared, type Expr, member, named, UNKNOWN } from '../../facts/expr.ts';
import { listed, written } from '../../facts/forms.ts';
import type { Place } from '../frame/place.ts';
import { block } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { reassignOrWrap } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Go, isChannelType, localNamed, Operation, RANGE_KEY, resultOf } from './conventions.ts';
import { isAppend, itemOf } from './expressions.ts';
import { added, isString } from './literals.ts';

export const specsOf = (node: SyntaxNode): readonly SyntaxNode[] => (node.child('var_spec_list') ?? node).children;
export const namesIn = (spec: SyntaxNode): SyntaxNode[] => spec.fields('name').filter(({ isNamed }) => isNamed);

const appendedBy = ({ op, operands }: Expr): Expr[] | undefined =>
  op === 'call' && isAppend(operands[0]!) ? operands.slice(2) : undefined;

/** Records what is put into a field or a package's variable. */
export function store(node: SyntaxNode, place: Place<Go>, slot: Expr, value: Expr): void {
  for (const item of appendedBy(value) ?? [value]) place.store(node, slot, item);
}

/** What each of `count` variables takes from the right-hand side. */
export function readValues(right: SyntaxNode | undefined, place: Place<Go>, count: number): Expr[] {
  const values = right?.type === 'expression_list' ? place.readAll(right.children) : [place.read(right)];
  // Otherwise a second variable is the `ok` of a lookup, an assertion or a receive.
  const site = count > 1 && values.length === 1 && values[0]!.op === 'call' && values[0];
  if (!site) return Array.from({ length: count }, (_, i) => values[i] ?? UNKNOWN);
  return Array.from({ length: count }, (_, i) => (i === 0 ? written(resultOf(site, 0), site) : resultOf(site, i)));
}

/** A new channel is known by the local that it is made for. */
function heldBy(name: string, { owner }: Place<Go>, value: Expr): Expr {
  return isChannelType(value) && !value.form ? written(value, localNamed(name, owner)) : value;
}

/** `left = right` or `left := right`. A variable keeps the type that it was declared with. */
function readAssignment(node: SyntaxNode, place: Place<Go>): void {
  const [{ scope }, targets, right] = [place, node.field('left')?.children ?? [], node.field('right')];
  readValues(right, place, targets.length).forEach((value, position) => {
    const target = targets[position]!;
    const [name, isName] = [target.text, target.type === 'identifier'];
    if (name === '_') return;
    if (isName && node.has(':=') && !scope.own(name)) return scope.bind(name, heldBy(name, place, value));
    const [old, items] = [isName && scope.lookup(name), appendedBy(value)];
    if (!old) store(target, place, place.read(target), value);
    // A query or an address that grows in branches is best known with all its parts.
    else if (node.has('+=')) scope.assign(name, added(old, old, value, isString(right?.children[0])));
    else if (items) scope.assign(name, listed(old, [...(old.form?.op === 'tuple' ? old.form.operands : []), ...items]));
    else if (name !== 'err') reassignOrWrap(scope, name, heldBy(name, place, value));
  });
}

export const STATEMENTS: Table<Go> = {
  'block|if_statement|for_statement|expression_switch_statement|expression_case|default_case|communication_case': block,
  'short_var_declaration|assignment_statement|receive_statement': readAssignment,
  'var_spec|const_spec'(node, place) {
    const [names, type] = [namesIn(node), node.field('type') && place.readType(node.field('type'))];
    readValues(node.field('value'), place, names.length).forEach((given, position) => {
      const value = heldBy(names[position]!.text, place, given);
      place.bind(names[position], type ? written(type, value) : value);
    });
  },
  // By convention the first result is the value, and the others say how getting it went.
  return_statement(node, place) {
    const [[given], { resultName }, { type }] = [node.children, place.state, place.declaration];
    const value = given ? readValues(given, place, 1)[0] : resultName && place.scope.lookup(resultName);
    if (!value || (value.op === 'name' && value.text === 'nil')) return;
    place.returns(node, value);
    const isChannel = isChannelType(type.op === 'tuple' ? (type.operands[0] ?? type) : type);
    if (isChannel && !place.isInLambda) place.facts.store(place.owner, node.line, call(declared(place.owner)), value);
  },
  send_statement(node, place) {
    const [channel = UNKNOWN] = place.readAll(node.children);
    const label = /[\p{L}\d_]+$/u.exec(node.field('channel')?.text.replace(/[[(][^.]*$/, '') ?? '')?.[0] ?? 'channel';
    place.notation(node, member(channel, Operation.Send), [named(label, UNKNOWN)]);
  },
  range_clause(node, place) {
    const collection = place.read(node.field('right'));
    const [key, item] = node.field('left')?.children ?? [];
    if (!item && (collection.op !== 'builtin' || isChannelType(collection)))
      place.notation(node, member(collection, Operation.Receive));
    if (!node.has(':=')) return;
    place.bind(key, member(collection, RANGE_KEY));
    place.bind(item, itemOf(collection));
  },
  // In a case with one type, the variable has that type. In any other it has that of the subject.
  type_switch_statement(node, outer) {
    const place = outer.inBlock();
    place.read(node.field('initializer'));
    const subject = place.read(node.field('value'));
    for (const branch of node.children.filter(({ fieldName }) => fieldName === '')) {
      const types = place.readTypes(branch.children.filter((child) => child.fills('type')));
      const clause = place.inBlock();
      clause.bind(node.field('alias'), types.length === 1 ? types[0]! : subject);
      clause.readAll(branch.children.slice(types.length));
    }
  },
};
