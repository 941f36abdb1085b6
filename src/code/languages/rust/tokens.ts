/** Just enough of Rust's lexical grammar to find comments and brackets without parsing. */
import { lineBreaksOf } from '../../files/lines.ts';

const STRING = String.raw`\b[bc]?r(#*)"[^]*?"\1|"[^"\\]*(?:\\[^][^"\\]*)*"`;
const CHARACTER = String.raw`'(?:[^'\\\n]|\\.[^'\n]{0,9})'`;

/** A pattern that matches literals, so as to pass over them, and `wanted`. */
export function outsideLiterals(wanted: string): RegExp {
  return new RegExp(`${STRING}|${CHARACTER}|(${wanted})`, 'g');
}

/** The next match, from `start` on, of what a pattern of `outsideLiterals` wants. */
export function nextToken(pattern: RegExp, text: string, start: number): RegExpExecArray | undefined {
  pattern.lastIndex = start;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) if (match[2] !== undefined) return match;
  return undefined;
}

const COMMENT = outsideLiterals(String.raw`//[^\n]*|/\*`);
const COMMENT_DELIMITER = /\/\*|\*\//g;

function endOfBlockComment(text: string, start: number): number {
  COMMENT_DELIMITER.lastIndex = start;
  let depth = 0;
  for (let match = COMMENT_DELIMITER.exec(text); match; match = COMMENT_DELIMITER.exec(text)) {
    depth += match[0] === '/*' ? 1 : -1;
    if (depth === 0) return COMMENT_DELIMITER.lastIndex;
  }
  return text.length;
}

/** Keeps every line where it is. Comments are half of a documented crate, and slow to parse. */
export function withoutComments(text: string): string {
  let code = '';
  let end = 0;
  for (let comment = nextToken(COMMENT, text, 0); comment; comment = nextToken(COMMENT, text, end)) {
    code += text.slice(end, comment.index);
    const isBlock = comment[0] === '/*';
    end = isBlock ? endOfBlockComment(text, comment.index) : comment.index + comment[0].length;
    if (isBlock) code += ` ${lineBreaksOf(text.slice(comment.index, end))}`;
  }
  return code + text.slice(end);
}

const BRACKET = outsideLiterals(String.raw`[()[\]{}]`);

/** The offset of the bracket that closes the one at `start`, if any does. */
export function closerOf(code: string, start: number): number | undefined {
  let depth = 0;
  for (let match = nextToken(BRACKET, code, start); match; match = nextToken(BRACKET, code, match.index + 1)) {
    depth += '([{'.includes(match[0]) ? 1 : -1;
    if (depth === 0) return match.index;
  }
  return undefined;
}

const PIECE_END = outsideLiterals(String.raw`[([{,;]|=>`);

export interface Piece {
  text: string;
  /** `,`, `;` or `=>`; or empty, after a block in braces and at the end. */
  separator: string;
}

/** Cuts code at its outermost separators. The pieces keep all of its line breaks. */
export function piecesOf(code: string): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  for (let match = nextToken(PIECE_END, code, 0); match;) {
    const [token] = match;
    const isGroup = '([{'.includes(token);
    const end = isGroup ? (closerOf(code, match.index) ?? code.length) + 1 : match.index + token.length;
    const endsArm = token === '{' && pieces.at(-1)?.separator === '=>' && code.slice(start, match.index).trim() === '';
    if (endsArm || !isGroup) {
      pieces.push({ text: code.slice(start, isGroup ? end : match.index), separator: isGroup ? '' : token });
      start = end;
    }
    match = nextToken(PIECE_END, code, end);
  }
  return [...pieces, { text: code.slice(start), separator: '' }];
}

const MACRO_START = outsideLiterals(String.raw`\bmacro_rules!\s*[\w#]+\s*[([{]|![ \t]*[([{]`);
const NO_MACRO_NAME = /(?:\W|\b(?:if|while|match|return|in))$/;

/**
 * Replaces what each macro is given by its number among `macroBodies`, keeping every line where it is. The grammar reads
 * a body only as tokens, so each is parsed later as what it is, and a body that is no Rust spoils nothing around it.
 */
export function foldMacros(text: string): { code: string; macroBodies: string[] } {
  const macroBodies: string[] = [];
  let [code, copied, from] = ['', 0, 0];
  for (let match = nextToken(MACRO_START, text, 0); match; match = nextToken(MACRO_START, text, from)) {
    from = match.index + match[0].length;
    const isDefinition = match[0][0] !== '!';
    if (!isDefinition && NO_MACRO_NAME.test(text.slice(Math.max(0, match.index - 8), match.index))) continue;
    const closer = closerOf(text, from - 1);
    if (closer === undefined) break;
    const body = text.slice(from, closer);
    const number = macroBodies.push(body) - 1;
    code += `${text.slice(copied, from)}${isDefinition ? `()=>(${number})` : number}${lineBreaksOf(body)}`;
    copied = from = closer;
  }
  return { code: code + text.slice(copied), macroBodies };
}
