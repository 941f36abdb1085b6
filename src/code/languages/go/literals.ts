import { type Expr, UNKNOWN } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';
import type { Place } from '../frame/place.ts';
import { filledByLine, unescaper } from '../frame/texts.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Go } from './conventions.ts';

const VERB = /%[-+# \d.]*(?:\[(\d+)\])?[\d.]*([a-z%])/gi;
const PATH_JOINERS = new Set(['path.Join', 'path/filepath.Join', 'net/url.JoinPath']);

export const unescaped = unescaper(/\\(?:x[\da-f]{2}|u[\da-f]{4}|[0-7]{3}|(.))/gi);

export function textOf(string: SyntaxNode): string {
  const text = string.text.slice(1, -1);
  return string.type === 'raw_string_literal' ? text : unescaped(text);
}

export const isString = (node: SyntaxNode | undefined): boolean => node?.type.endsWith('string_literal') === true;

function mayBeText({ op, text, form, operands }: Expr): boolean {
  if (op === 'builtin') return text === 'string';
  if (op === 'call') return operands[0]!.text !== 'len';
  return form?.op !== 'literal' || !/^\d+$/.test(form.text);
}

/** `left + right`, with its parts unless it is plainly a sum. */
export function added(type: Expr, left: Expr, right: Expr, hasString: boolean): Expr {
  return hasString || (mayBeText(left) && mayBeText(right)) ? joined(type, [left, right]) : type;
}

function joinedPath(site: Expr, segments: readonly Expr[]): Expr {
  const isRooted = ({ form }: Expr): boolean => form?.op === 'literal' && form.text.startsWith('/');
  const parts = segments.flatMap((part, i) => (i === 0 || isRooted(part) ? part : [literal(UNKNOWN, '/'), part]));
  return joined(site, parts);
}

/** A call, with the text that it gives if it is one of the standard library's that format. */
export function withFormattedText(site: Expr, { state }: Place<Go>): Expr {
  const [callee, format] = site.operands;
  const qualifier = callee!.op === 'member' ? callee!.operands[0]! : undefined;
  const path = qualifier?.op === 'name' ? state.imports.get(qualifier.text) : undefined;
  if (path === undefined || !format) return site;
  const target = `${path}.${callee!.text}`;
  if (PATH_JOINERS.has(target)) return joinedPath(site, site.operands.slice(1));
  if (target !== 'fmt.Sprintf') return site;
  let position = 0;
  return filledByLine(site, format, VERB, ([, given, verb]) => {
    if (verb === '%') return '%';
    position = given === undefined ? position + 1 : Number(given);
    return site.operands[position + 1] ?? UNKNOWN;
  });
}
