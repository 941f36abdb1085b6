/**
 * The parser recurses on the native stack, where an overflow ends the process. So a text's depth is estimated first,
 * from its brackets and from whatever nests without them: `a => b => …`, `a ? b : c ? …`, `else if`, `a + b + …`.
 * What lies too deep is blanked, so that it costs only itself.
 */
import { blank } from '../../../files/lines.ts';

/** What fits the stack of an indexing thread, with room to spare. */
const MAX_DEPTH = 600;
/** A chain is ended earlier, so that its last link may still hold something. */
const MAX_CHAIN_DEPTH = 500;
const BRACKET_DEPTH = 2;
/** The operators before which an expression may as well end, with the depth that each adds. */
const LINK_DEPTHS: Readonly<Record<string, number>> = { '+': 0.4, '&&': 0.4, '||': 0.4, '??': 0.4, '.': 1, '?': 1 };

/** Comments, strings and escapes. */
const HIDES_BRACKETS = /\/\/.*|\/\*[^]*?\*\/|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|\\./;
const TOKEN = new RegExp(
  [
    HIDES_BRACKETS,
    // What only looks as if it nested: comparisons and `?.`.
    /[=!]=+|\?\./,
    // The links of a chain. A plus in the middle of a word is more likely Base64.
    /&&|\|\||\?\?|\+(?<=[\s'"]\+)|\.(?<=\)\s*\.)/,
    // Brackets, tags and operators, but not the `=` of a JSX attribute.
    /[()[\]{}?!]|=(?!["'{])|<\/|\/>|<(?=\w)|\*\*|[-+~](?=\s*(?:[-+~]|void\b))/,
    /\b(?:else(?:\s+if)?|if|while|for|with|do|new|yield|await|typeof|delete|keyof|readonly|infer|unique|extends)\b/,
    // A label before another, and a `void` that is no type.
    /:(?=\s*\w+\s*:)|\bvoid(?=\s+void\b)/,
    // What ends a statement or an item, unless `else` or an operator carries it on.
    /[;,](?!\s*else\b)|\n(?<![=>?:!]\n)(?!\s*(?:[?:.]|\+(?!\+)|&&|\|\||else\b))/,
    /\n(?=[ \t]*(?:export|const|let|var|type|function)\s)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const IS_NEUTRAL = /^(?:\/[/*]|['"\\]|[=!]=|\?\.)/;
const DEEP_NAMESPACE = new RegExp(String.raw`\b((?:namespace|module)\s+)((?:[\w$]+\s*\.\s*){${MAX_DEPTH},})`, 'g');
const HAS_HEADER = /(?:if|while|for|with)$/;

/** The file, or the inside of a bracket. */
interface Bracket {
  /** The depth just inside it. */
  floor: number;
  /** Whether it holds the condition of a statement, whose body follows. */
  isHeader: boolean;
  /** Where its current statement or item begins, or the value that this assigns. */
  itemStart: number;
  /** Where the blanking of that item begins, and what stands in for it. */
  cut?: readonly [start: number, filler: string];
}

const Mark = { Other: 0, Blank: 1, Letter: 2, Opener: 3, Closer: 4, Separator: 5, MayHide: 6 } as const;
const MARKS = Uint8Array.from({ length: 128 }, (_, code) => {
  const patterns = [/\s/, /\w/, /[([{]/, /[)\]}]/, /[;,]/, /[/'"\\]/];
  return patterns.findIndex((pattern) => pattern.test(String.fromCharCode(code))) + 1;
});
const HIDDEN = new RegExp(HIDES_BRACKETS.source, 'y');
const ELSE = /\s*else\b/y;

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/** A quick bound, which counts every word and operator as a level. It spares most files the estimate. */
function mayBeDeep(text: string): boolean {
  const floors = [0];
  let [depth, last] = [0, 0];
  for (let at = 0; at < text.length && depth <= MAX_DEPTH / 2; at++) {
    const mark = MARKS[Math.min(text.charCodeAt(at), 127)]!;
    if (mark === Mark.Opener) floors.push((depth += BRACKET_DEPTH));
    else if (mark === Mark.Closer) depth = floors.length > 1 ? floors.pop()! - BRACKET_DEPTH : depth;
    else if (mark === Mark.Separator && endOf(ELSE, text, at + 1) === at + 1) depth = floors.at(-1)!;
    else if (mark === Mark.MayHide) at = Math.max(at, endOf(HIDDEN, text, at) - 1);
    else if (mark === Mark.Other || (mark === Mark.Letter && last !== mark)) depth++;
    last = mark;
  }
  return depth > MAX_DEPTH / 2;
}

/** Every offset stays as it was. */
export function withoutDeepParts(text: string): string {
  if (!mayBeDeep(text)) return text;
  const levels: Bracket[] = [{ floor: 0, isHeader: false, itemStart: 0 }];
  let [kept, depth, isCutting, awaitsHeader] = ['', 0, false, false];
  /** The end of the last token that needs something after it. A line end there ends nothing. */
  let unfinishedAt = -1;

  /** Whether a line end or a comment directly follows what is unfinished, which then still is. */
  const carriesOn = (start: number, end: number): boolean => {
    const isUnfinished = unfinishedAt >= 0 && text.slice(unfinishedAt, start).trim() === '';
    unfinishedAt = isUnfinished ? end : -1;
    return isUnfinished;
  };
  const replace = (start: number, end: number, filler: string): void => {
    kept = kept.slice(0, start) + text.slice(kept.length, start) + blank(text.slice(start, end)).replace(' ', filler);
  };
  const endItem = (level: Bracket, end: number): void => {
    level.itemStart = end + 1;
    depth = level.floor;
    if (!level.cut) return;
    replace(level.cut[0], end, level.cut[1]);
    [level.cut, isCutting] = [undefined, false];
  };

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: token, index: start } = match;
    const level = levels[levels.length - 1]!;
    const end = start + token.length;
    if (token === '(' || token === '[' || token === '{') {
      levels.push({ floor: (depth += BRACKET_DEPTH), isHeader: awaitsHeader, itemStart: end });
      awaitsHeader = false;
    } else if (token === ')' || token === ']' || token === '}') {
      endItem(level, start);
      if (levels.length > 1) depth = levels.pop()!.floor - BRACKET_DEPTH;
      unfinishedAt = level.isHeader ? end : -1;
    } else if (token === '</' || token === '/>') depth = Math.max(depth - 1, level.floor);
    else if (token === ';' || token === ',' || token === '\n') {
      if (token !== '\n' || !carriesOn(start, end)) endItem(level, start);
    } else if (IS_NEUTRAL.test(token)) {
      if (token[0] === '/') carriesOn(start, end);
    } else {
      if (token === '=' && depth === level.floor && text[end] !== '>') level.itemStart = end;
      if (depth > MAX_CHAIN_DEPTH && !isCutting && token in LINK_DEPTHS) [level.cut, isCutting] = [[start, ' '], true];
      else if (depth > MAX_DEPTH / 2 && !isCutting && token.startsWith('else')) {
        // The rest of the chain becomes a statement of its own, and nothing is lost.
        replace(start, start + 'else'.length, ';');
        endItem(level, start);
      }
      depth += LINK_DEPTHS[token] ?? 1;
      awaitsHeader = HAS_HEADER.test(token);
      unfinishedAt = end;
    }
    if (depth <= MAX_DEPTH || isCutting) continue;
    // A name is valid in place of a statement, a value, a type and a member alike.
    const outer = levels.findLast(({ floor }) => floor <= MAX_DEPTH / 2)!;
    [outer.cut, isCutting] = [[outer.itemStart, '_'], true];
  }
  for (const level of levels) endItem(level, text.length);
  return (kept + text.slice(kept.length)).replace(DEEP_NAMESPACE, (_, keyword, names) => keyword + blank(names));
}
