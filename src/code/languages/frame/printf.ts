import { type Expr, UNKNOWN } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';

const DIRECTIVE = /(%(?:\d+\$)?[-+ 0#]*\d*(?:\.\d+)?[a-zA-Z%])/;

/** What a format in the style of C's `printf` makes of its values. Undefined if the format isn't spelled out. */
export function printed(type: Expr, format: Expr | undefined, values: readonly Expr[]): Expr | undefined {
  if (format?.form?.op !== 'literal') return undefined;
  const { text, position: line } = format.form;
  let next = 0;
  const parts = text.split(DIRECTIVE).map((piece, i) => {
    if (i % 2 === 0 || piece === '%%') return literal(type, i % 2 === 0 ? piece : '%', line);
    return values[piece.includes('$') ? Number.parseInt(piece.slice(1), 10) - 1 : next++] ?? UNKNOWN;
  });
  return joined(type, parts);
}
