/** Strings, numbers and booleans, with the text that they are written with. */
import { builtin, type Expr } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';
import { scalar } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Swift } from './types.ts';

const STRING = builtin('String');
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', 0: '\0', '\n': '' };
const OPENING = /^(#*)("""\n|"""|")/;
const MAX_CODE_POINT = 0x10ffff;

/** In a raw string, an escape takes as many `#` as the quotes do. */
function unescaped(text: string, hashes: string): string {
  return text.replaceAll(/\\(#*)(?:u\{([\da-f]{1,6})\}|([^]))/gi, (whole, own: string, code?: string, char = '') => {
    if (own !== hashes) return whole;
    if (code === undefined) return ESCAPED[char] ?? char;
    return String.fromCodePoint(Math.min(Number.parseInt(code, 16), MAX_CODE_POINT));
  });
}

function readString(node: SyntaxNode, place: Place<Swift>): Expr {
  const { text, start, line } = node;
  const [opening = '', hashes = '', quotes = ''] = OPENING.exec(text) ?? [];
  const contentEnd = text.length - quotes.trim().length - hashes.length;
  // The closing quotes of a multi-line string say how far its lines are indented.
  const margin = quotes.length > 1 ? (/\n[ \t]*$/.exec(text.slice(0, contentEnd))?.[0] ?? '') : '';
  const piece = (from: number, to: number): Expr => {
    const written = text.slice(from, Math.max(from, to));
    const flush = margin ? written.replaceAll(margin, '\n') : written;
    const isIndented = from === opening.length && margin !== '' && flush.startsWith(margin.slice(1));
    return literal(STRING, unescaped(isIndented ? flush.slice(margin.length - 1) : flush, hashes), line);
  };

  const parts: Expr[] = [];
  let from = opening.length;
  for (const child of node.children) {
    if (!child.type.includes('interpolat')) continue;
    const code = child.type === 'raw_str_interpolation' ? child.children.slice(1) : [child];
    const values = code.map((expression) => place.read(expression.field('value')));
    // Further arguments of one interpolation only say how it is formatted.
    if (child.tokenBefore !== ',') {
      parts.push(piece(from, text.lastIndexOf('\\', child.start - start)), ...values.slice(0, 1));
    }
    from = text.indexOf(')', (code.at(-1) ?? child).end - start) + 1 || text.length;
  }
  const last = piece(from, contentEnd - margin.length);
  return parts.length === 0 ? last : joined(STRING, [...parts, last]);
}

export const LITERALS: Table<Swift> = {
  integer_literal: scalar(builtin('Int')),
  real_literal: scalar(builtin('Double')),
  boolean_literal: scalar(builtin('Bool')),
  'line_string_literal|multi_line_string_literal|raw_string_literal': readString,
};

/** Whether an operand of `+` shows that it joins strings. */
export const isText = ({ op, text }: Expr): boolean => op === STRING.op && text === STRING.text;
