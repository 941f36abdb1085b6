/**
 * Forms: how a value was written, kept beside its type for the models of frameworks to read.
 *
 * A form is a `literal`, a `joined` text, the `tuple` of a list's items, the `record` of a map's entries, or the
 * initialiser that a declared type replaced. A `tuple` or a `record` that has no form stands for itself.
 */
import { type Expr, makeExpr, named, record, tuple, UNKNOWN } from './expr.ts';

const MAX_PLAIN_LENGTH = 160;
const MAX_QUERY_LENGTH = 30_000;
const MAX_JOINED_PARTS = 48;
export const MAX_ITEMS = 400;

/** The start of a statement or a clause of SQL, or of a GraphQL document. */
const QUERY =
  /^(?:\s|\(|(?:--|#).*\n)*(?:select|insert|update|delete|with|create|alter|drop|merge|replace|truncate|from|join|left|inner|where|query|mutation|subscription|fragment|type|extend)\b/i;

/** `value`, which was written as `form`. The copy is another object, so test for `op === 'unknown'`, not identity. */
export function written(value: Expr, form: Expr): Expr {
  const plain = form.form ?? form;
  if (plain === value || plain.op === 'unknown') return value;
  return makeExpr(value.op, value.operands, value.text, value.at, value.position, plain);
}

/** A string, symbol, number or boolean of the given type, which starts on `line`. Long prose is left out. */
export function literal(type: Expr, text: string, line = 0): Expr {
  const isKept = text.length <= MAX_PLAIN_LENGTH || (text.length <= MAX_QUERY_LENGTH && QUERY.test(text.slice(0, 600)));
  return isKept ? written(type, makeExpr('literal', undefined, text, 0, line)) : type;
}

/** A concatenation or an interpolation of the given type. Its parts are any values: those of unknown text are holes. */
export function joined(type: Expr, parts: readonly Expr[]): Expr {
  const flat = parts.flatMap(({ form }, i) => {
    if (form?.op === 'joined') return form.operands;
    return form?.op === 'literal' ? form : parts[i]!;
  });
  if (flat.length > MAX_JOINED_PARTS) flat.splice(MAX_JOINED_PARTS, Infinity, UNKNOWN);
  return written(type, makeExpr('joined', flat));
}

/** A list, set or array literal of the given type. */
export function listed(type: Expr, items: readonly Expr[]): Expr {
  return written(type, tuple(items.slice(0, MAX_ITEMS)));
}

/** A map, an object or a struct literal of the given type, with the entries whose keys are known. */
export function keyed(type: Expr, entries: readonly (readonly [key: string, value: Expr])[]): Expr {
  return written(type, record(entries.slice(0, MAX_ITEMS).map(([key, value]) => named(key, value))));
}

/** The text of a value that was written as a literal. */
export function literalText(value: Expr | undefined): string | undefined {
  return value?.form?.op === 'literal' ? value.form.text : undefined;
}

/** Like `keyed`, from each entry's key and value. Only a key that is a literal is known. */
export function keyedByLiterals(type: Expr, pairs: readonly (readonly (Expr | undefined)[])[]): Expr {
  const entries = pairs.flatMap(([key, value]) =>
    key?.form?.op === 'literal' && value ? [[key.form.text, value] as const] : [],
  );
  return keyed(type, entries);
}

/** Whether it says more than a type or a name does. */
export function isSpelledOut({ op, form, operands }: Expr): boolean {
  if (form) return true;
  if (op === 'union' || op === 'unwrap' || op === 'intersection') return operands.some(isSpelledOut);
  return op === 'call' || op === 'new' || ((op === 'tuple' || op === 'record') && operands.length > 0);
}
