/** Object and array literals. */
import type { ArrayExpression, Expression, ObjectExpression, ObjectMethodProperty, ObjectProperty } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import {
  element,
  type Expr,
  index,
  intersection,
  member,
  named,
  record,
  tuple,
  union,
  UNKNOWN,
} from '../../../facts/expr.ts';
import { keyed, listed } from '../../../facts/forms.ts';
import { ScriptFlag } from '../conventions.ts';
import { valueOf } from './expressions.ts';
import { walkFunctionValue } from './functions.ts';
import { keyName, nameAt } from './nodes.ts';
import { arrayOf, isPrimitive, withoutForm } from './primitives.ts';
import { type Binding, newBinding } from './scope.ts';
import { mayHoldFunction, type Walk } from './walk.ts';
import { functionValueOf, keepsType } from './wrappers.ts';

/** Beyond this many items, plain data is left out. */
const MAX_PLAIN_PARTS = 12;
const COMPUTED_KEY = '[computed]';
/** In an object's form, the key of what is spread into it. */
const SPREAD_KEY = '...';

/** Whether the type that is expected of an expression can tell anything about its parts. */
export function takesContext(node: Expression): boolean {
  switch (node.type) {
    case 'CallExpression':
      return keepsType(node);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'ObjectExpression':
    case 'ArrayExpression':
    case 'ConditionalExpression':
    case 'LogicalExpression':
      return true;
    default:
      return false;
  }
}

function fieldOf(walk: Walk, node: ObjectProperty | ObjectMethodProperty, expected: Expr, self: Binding): Expr {
  const key = keyName(node.key, node.computed);
  if (key === undefined) valueOf(walk, node.key as Expression);
  let wanted = UNKNOWN;
  if (expected !== UNKNOWN && takesContext(node.value))
    wanted = key === undefined ? index(expected) : member(expected, key);

  const defined = key === undefined ? undefined : functionValueOf(walk, node.value);
  if (key === undefined || !defined) return named(key ?? COMPUTED_KEY, valueOf(walk, node.value, wanted));
  const flags = node.kind === 'get' ? ScriptFlag.Local | Flag.Getter : ScriptFlag.Local;
  const method = walk.declare(nameAt(key, node.key), 'method', walk.owner, { span: node, flags });
  const value = walkFunctionValue(walk, method, defined, { expected: wanted, self, docsAt: node.start });
  return named(node.kind === 'set' ? COMPUTED_KEY : key, value);
}

/** `this` in its methods is the object itself, unless `self` says otherwise. */
export function objectValue(walk: Walk, node: ObjectExpression, expected: Expr, self?: Binding): Expr {
  const own = newBinding();
  const fields: Expr[] = [];
  const spreads: Expr[] = [];
  const entries: [string, Expr][] = [];
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      spreads.unshift(valueOf(walk, property.argument, expected));
      entries.push([SPREAD_KEY, spreads[0]!]);
      continue;
    }
    const field = fieldOf(walk, property, expected, self ?? own);
    if (!isPrimitive(field.operands[0]!)) fields.push(field);
    if (field.text !== COMPUTED_KEY) entries.push([field.text, field.operands[0]!]);
  }
  const literal = record(fields);
  const value = spreads.length === 0 ? literal : intersection([literal, ...spreads]);
  walk.settle(own, expected === UNKNOWN ? value : intersection([value, expected]));
  // The linker itself follows what is passed as an argument, but not into the bound of a type parameter.
  if (expected.op !== 'expected' || fields.some((field) => field.operands[0]!.op === 'declared')) {
    walk.store(node, expected, literal);
  }
  return value === literal && fields.length === node.properties.length ? value : keyed(value, entries);
}

export function arrayValue(walk: Walk, { elements }: ArrayExpression, expected: Expr): Expr {
  const wanted = expected === UNKNOWN ? expected : element(expected);
  let hasSpread = false;
  const items = elements.map((item) => {
    if (item?.type !== 'SpreadElement') return item ? valueOf(walk, item, wanted) : UNKNOWN;
    hasSpread = true;
    return element(valueOf(walk, item.argument));
  });
  if (!hasSpread && items.length > 0 && items.length <= MAX_PLAIN_PARTS) return tuple(items);
  const telling = items.filter((item, position) => position < MAX_PLAIN_PARTS || mayHoldFunction(item));
  return listed(arrayOf(union(telling.map(withoutForm))), items);
}
