/** What string literals say: their escapes, and the formats that are filled in with values. */
import { type Expr, makeExpr, UNKNOWN } from '../../facts/expr.ts';
import { joined, literal, written } from '../../facts/forms.ts';

const PRINTF = /%(?:(\d+)\$)?[-+ 0#]*\d*(?:\.\d+)?[a-zA-Z%]/g;

/**
 * A function that undoes a language's escapes. `escape` is global, and its one group is a mark such as the `n` of `\n`.
 * What it matches without that group is a character's code, in octal or after `x` or `u`. `marks` adds to the usual ones.
 */
export function unescaper(escape: RegExp, marks: Readonly<Record<string, string>> = {}): (text: string) => string {
  const characters: typeof marks = { n: '\n', t: '\t', r: '\r', '\n': '', ...marks };
  const decode = (whole: string, mark: string | undefined): string => {
    if (mark !== undefined) return characters[mark[0]!] ?? mark;
    return String.fromCodePoint(Number.parseInt(whole.replace(/^\\[xu]?\{?/i, ''), /^\\\d/.test(whole) ? 8 : 16));
  };
  return (text) => (text.includes('\\') ? text.replaceAll(escape, decode) : text);
}

/** Gives a placeholder's value, or the text that an escape such as `%%` stands for. */
type Filler = (placeholder: RegExpExecArray) => Expr | string;

/** A format's plain texts, which may be empty, and what stands between them. */
function piecesOf(format: string, placeholder: RegExp, fill: Filler): (Expr | string)[] {
  const pieces: (Expr | string)[] = [];
  let end = 0;
  for (const match of format.matchAll(placeholder)) {
    pieces.push(format.slice(end, match.index), fill(match));
    end = match.index + match[0].length;
  }
  return [...pieces, format.slice(end)];
}

/** A format with its placeholders filled in, or undefined if it isn't spelled out. */
export function filled(type: Expr, format: Expr | undefined, placeholder: RegExp, fill: Filler): Expr | undefined {
  if (format?.form?.op !== 'literal') return undefined;
  const { text, position: line } = format.form;
  const pieces = piecesOf(text, placeholder, fill).filter((piece) => piece !== '');
  const parts = pieces.map((piece) => (typeof piece === 'string' ? literal(type, piece, line) : piece));
  return joined(type, parts);
}

/** Like `filled`, but each piece has its own line and is kept however long it is. A format that is no literal stays. */
export function filledByLine(type: Expr, format: Expr, placeholder: RegExp, fill: Filler): Expr {
  if (format.form?.op !== 'literal') return joined(type, [format]);
  const parts: Expr[] = [];
  let [text, line] = ['', format.form.position];
  const endText = (): void => {
    if (text !== '') parts.push(written(UNKNOWN, makeExpr('literal', undefined, text, 0, line)));
    line += text.split('\n').length - 1;
    text = '';
  };
  for (const piece of piecesOf(format.form.text, placeholder, fill)) {
    if (typeof piece === 'string') text += piece;
    else {
      endText();
      parts.push(piece);
    }
  }
  endText();
  return joined(type, parts);
}

/** Fills a placeholder with the value at the position in its first group, counted from `first`, or else with the next. */
export function byPosition(values: readonly Expr[], first: number): Filler {
  let next = 0;
  return ([whole, position]) => {
    if (whole === '%%') return '%';
    return values[position === undefined ? next++ : Number(position) - first] ?? UNKNOWN;
  };
}

/** What a format in the style of C's `printf` makes of its values. */
export function printed(type: Expr, format: Expr | undefined, values: readonly Expr[]): Expr | undefined {
  return filled(type, format, PRINTF, byPosition(values, 1));
}
