import { builtin, type Expr, UNKNOWN } from '../../../facts/expr.ts';
import { written } from '../../../facts/forms.ts';

export const STRING: Expr = builtin('string');
export const NUMBER: Expr = builtin('number');
export const BOOLEAN: Expr = builtin('boolean');
/** Something of the platform's, whose members are none of the project's. */
export const OPAQUE: Expr = builtin('object');

export const arrayOf = (item: Expr): Expr => builtin('Array', [item]);
export const promiseOf = (result: Expr): Expr => builtin('Promise', [result]);

const PRIMITIVES = new Map([STRING, NUMBER, BOOLEAN, OPAQUE].map((type) => [type.text, type]));

export function isPrimitive({ op, text }: Expr): boolean {
  return op === 'builtin' && PRIMITIVES.has(text);
}

/** A primitive's type alone, for a place that may hold any other value of it. */
export function withoutForm(value: Expr): Expr {
  return value.form && isPrimitive(value) ? PRIMITIVES.get(value.text)! : value;
}

/** What a place holds that is given `value`, and may have a declared `type`. */
export function heldAs(type: Expr, value: Expr): Expr {
  if (type === UNKNOWN) return value;
  return isPrimitive(value) && !value.form ? type : written(type, value);
}

export function typeOfLiteral(value: unknown): Expr {
  if (typeof value === 'string') return STRING;
  if (typeof value === 'number') return NUMBER;
  return typeof value === 'boolean' ? BOOLEAN : OPAQUE;
}
