import { builtin, type Expr, UNKNOWN } from '../../facts/expr.ts';
import { literal, written } from '../../facts/forms.ts';
import { filledIn } from '../frame/text-forms.ts';
import type { Context } from './context.ts';
import { RustSpace } from './conventions.ts';
import { pathOf } from './token-values.ts';

const STR = builtin('str');
const ESCAPE = /\\(?:x([\da-f]{2})|u\{([\da-f]{1,5})\}|(\n\s*)|(.))/gi;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', 0: '\0' };
const PLACEHOLDER = /\{\{|\}\}|\{(\w*)(?::[^{}]*)?\}/g;
/** The methods that give the text that they are called on. */
const CONVERSIONS = new Set(['to_string', 'to_owned', 'as_str', 'into']);

/** The value of a string literal, from its source text. */
export function stringValue(source: string, line: number): Expr {
  const quoted = source.slice(source.indexOf('"') + 1, source.lastIndexOf('"'));
  if (/^[bc]?r/.test(source)) return literal(STR, quoted, line);
  const text = quoted.replaceAll(ESCAPE, (_, byte?: string, code?: string, lineBreak?: string, other?: string) => {
    if (lineBreak !== undefined) return '';
    return other === undefined ? String.fromCodePoint(Number.parseInt(byte ?? code!, 16)) : (ESCAPED[other] ?? other);
  });
  return literal(STR, text, line);
}

/** Whether a value is known to be a string. Numbers have a form too, but no type. */
export function isText({ op, form }: Expr): boolean {
  return form?.op === 'joined' || (form?.op === 'literal' && op !== 'unknown');
}

/** A call, with the text that it gives if it only converts one. */
export function withConvertedText(site: Expr): Expr {
  const [callee, argument] = site.operands;
  const receiver = callee!.op === 'member' ? callee!.operands[0]! : undefined;
  if (!receiver) return site;
  if (argument) return callee!.text === 'from' && receiver.text === 'String' ? written(site, argument) : site;
  const mayBeText =
    isText(receiver) || (callee!.text !== 'into' && ['name', 'member', 'parameter'].includes(receiver.op));
  return mayBeText && CONVERSIONS.has(callee!.text) ? written(site, receiver) : site;
}

/** What `format!` gives. */
export function formatted(context: Context, [format = UNKNOWN, ...values]: readonly Expr[]): Expr {
  let next = 0;
  return filledIn(builtin('String'), format, PLACEHOLDER, ([whole, key]) => {
    if (key === undefined) return whole[0]!;
    if (/^\d*$/.test(key)) return values[key === '' ? next++ : Number(key)] ?? UNKNOWN;
    const given = values.find(({ op, text }) => op === 'named' && text === key);
    return given?.operands[0] ?? pathOf(context, key, RustSpace.Value);
  });
}
