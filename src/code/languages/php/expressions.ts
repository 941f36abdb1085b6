import { append } from '../../../base/collections.ts';
import {
  type Expr,
  index,
  member,
  moduleAt,
  name,
  named,
  Protocol,
  Space,
  special,
  UNKNOWN,
} from '../../facts/expr.ts';
import { joined } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { conditional, through } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readClassReference } from './calls.ts';
import { type Php, Special } from './names.ts';
import { arrayOf, classLiteral, SCALAR } from './types.ts';

function readVariable({ text }: SyntaxNode, { self, scope, state }: Place<Php>): Expr {
  if (text === '$this') return self;
  return scope.lookup(text) ?? (state.statements ? special(Special.Given, [name(text, 0)]) : UNKNOWN);
}

function readProperty(node: SyntaxNode, place: Place<Php>): Expr | void {
  const [scope, nameNode] = [node.field('scope'), node.field('name')];
  const object = scope ? readClassReference(scope, place) : place.read(node.field('object'));
  if (nameNode?.type !== (scope ? 'variable_name' : 'name')) return void place.read(nameNode);
  const property = member(object, scope ? nameNode.text : `$${nameNode.text}`);
  const isAssigned = node.fills('left') && node.parent!.type.endsWith('assignment_expression');
  // The wrapping keeps the models from taking an assignment for a reading.
  place.use(nameNode, isAssigned ? named('=', property) : property);
  if (isAssigned && object !== UNKNOWN) place.notation(nameNode, member(property, '[assign]'));
  return place.scope.lookup(node.text) ?? property;
}

function readClassConstant(node: SyntaxNode, place: Place<Php>): Expr {
  const [type, constant] = [readClassReference(node.children[0], place), node.children[1]?.text ?? ''];
  return constant === 'class' ? classLiteral(place.use(node, type)) : place.use(node, member(type, constant));
}

function readSubscript(node: SyntaxNode, place: Place<Php>): Expr {
  const [containerNode, keyNode] = node.children;
  const [key, container] = [place.read(keyNode), place.read(containerNode)];
  // The keys of a local array mean nothing outside it.
  const holder = containerNode?.text.startsWith('$_') ? name(containerNode.text, 0) : container;
  const isShared = holder.op === 'name' || holder.op === 'member';
  if (key.form && isShared) place.notation(node, member(holder, Protocol.Index), [key]);
  return index(container);
}

function readAugmentedAssignment(node: SyntaxNode, place: Place<Php>): Expr {
  const left = node.field('left');
  const [value, old] = [place.read(node.field('right')), place.read(left)];
  if (node.has('.=') && left?.type === 'variable_name') place.bind(left, joined(SCALAR, [old, value]));
  if (!node.has('??=')) return old;
  place.bind(left, left?.type === 'variable_name' ? oneOf([old, value]) : value);
  return oneOf([old, value]);
}

function readBinary(node: SyntaxNode, place: Place<Php>): Expr {
  const [leftNode, rightNode, operator] = [node.field('left'), node.field('right'), node.field('operator')?.type];
  const left = place.read(leftNode);
  if (operator === 'instanceof') {
    place.use(node, readClassReference(rightNode, place));
    return SCALAR;
  }
  const isGuarded = (operator === '&&' || operator === '||') && !rightNode?.text.includes(' = ');
  const right = (isGuarded ? place.assuming(leftNode, operator === '&&') : place).read(rightNode);
  if (operator === '.') return joined(SCALAR, [left, right]);
  if (operator === '+') return left.text === SCALAR.text ? SCALAR : left;
  return operator === '??' ? oneOf([left, right]) : SCALAR;
}

function readMatch(node: SyntaxNode, place: Place<Php>): Expr {
  place.read(node.field('condition'));
  const results = (node.field('body')?.children ?? []).map((arm) => {
    const conditions = arm.field('conditional_expressions')?.children ?? [];
    place.readAll(conditions);
    return place
      .assuming(conditions.length === 1 ? conditions[0] : undefined, true)
      .read(arm.field('return_expression'));
  });
  return oneOf(results);
}

function readInclude(node: SyntaxNode, place: Place<Php>): void {
  const path = /^\(?\s*(?:__DIR__\s*\.\s*)?['"]([^'"$]+)['"]\s*\)?$/.exec(node.children[0]?.text ?? '')?.[1];
  if (path) place.facts.import(node.line, moduleAt(path));
  place.notation(node, name('require', 0, Space.Call), [place.read(node.children[0])]);
}

export const EXPRESSIONS: Table<Php> = {
  variable_name: readVariable,
  'name|qualified_name': (node, place) => place.use(node, place.state.names.resolve(node.text, Space.Value)),
  'member_access_expression|nullsafe_member_access_expression|scoped_property_access_expression': readProperty,
  class_constant_access_expression: readClassConstant,
  subscript_expression: readSubscript,
  'assignment_expression|reference_assignment_expression'(node, place) {
    const value = place.read(node.field('right'));
    place.bind(node.field('left'), value);
    return value;
  },
  augmented_assignment_expression: readAugmentedAssignment,
  binary_expression: readBinary,
  conditional_expression: conditional({
    condition: 'condition',
    consequence: 'body',
    alternative: 'alternative',
    join: oneOf,
  }),
  match_expression: readMatch,
  'parenthesized_expression|clone_expression|error_suppression_expression': through(0),
  cast_expression(node, place) {
    const value = place.read(node.field('value'));
    return node.field('type')?.text === 'string' ? joined(SCALAR, [value]) : UNKNOWN;
  },
  'require_expression|require_once_expression|include_expression|include_once_expression': readInclude,
};

function innermostItem(value: Expr): Expr {
  return value.op === 'builtin' && value.text === 'array' ? innermostItem(value.operands[0]!) : value;
}

export function assignProperty(target: SyntaxNode, place: Place<Php>, value: Expr): void {
  const slot = place.read(target);
  place.store(target, slot, target.parent?.type === 'subscript_expression' ? innermostItem(value) : value);
  const isOwn = slot.op === 'member' && ['self', 'declared'].includes(slot.operands[0]!.op);
  if (isOwn) append(place.assigned, slot.text, value);
}

/** What can be given a value, besides a property. */
export const TARGETS: Table<Php> = {
  variable_name: ({ text }, { scope }, value) => scope.bind(text, value),
  by_ref: ({ children }, place, value) => place.bind(children[0], value),
  list_literal: (list, place, value) =>
    list.children.forEach((item, i) => place.bind(item, index(value, list.has('=>') ? -1 : i))),
  subscript_expression({ children: [container, key] }, place, value) {
    place.read(key);
    const old = container?.type === 'variable_name' ? place.read(container) : UNKNOWN;
    place.bind(container, oneOf([old, arrayOf(value)]));
  },
};
