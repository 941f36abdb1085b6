/**
 * Finds the words and strings of a text without parsing it, as a second opinion beside the graph. It errs one way: what
 * it can't tell from a comment is kept.
 */

/**
 * A `member` follows a dot or an arrow. An `embedded` word is in the code of a template or an interpolation. A `quoted`
 * one is in a string that could be a name, a `symbol` is Ruby's, and `prose` is in a sentence or an address.
 */
export type Spelling = 'bare' | 'member' | 'embedded' | 'symbol' | 'quoted' | 'prose';

export interface TextVisitor {
  /** `receiver` is the plain name before a member's dot, if there is one. */
  word(word: string, line: number, spelling: Spelling, receiver?: string): void;
  string(content: string, line: number): void;
}

const LETTER = String.raw`A-Za-z_\u00c0-\u024f\u0370-\u1fff\u3040-\ud7ff`;
const WORD = String.raw`[${LETTER}][\d${LETTER}]*`;
const WORDS = new RegExp(WORD, 'g');
const QUOTED = String.raw`"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|\x60[^\x60]*\x60`;
const SLASH_COMMENT = String.raw`(?<![:\\])//.*|^[ \t]*/\*[^]{0,20000}?\*/`;
const HASH_COMMENT = String.raw`(?<!\S)#(?![{[]).*`;
const DOCSTRING = String.raw`(?<=:\n|(?<![^]))[ \t]*r?"""[^]*?"""`;
const HEREDOC = String.raw`<<[~<-]?['"]?(?<end>[A-Z_]{2,40})\b[^]{0,20000}?\n[ \t]*\k<end>\b`;
const WORD_LIST = String.raw`%[iwIW][[({][^\])}]{0,5000}[\])}]`;

const tokens = (comment: string, quoted = QUOTED): RegExp => new RegExp(`(${comment})|(${quoted})|${WORD}`, 'gm');
const C_TOKENS = tokens(SLASH_COMMENT);
const TOKENS_BY_LANGUAGE = new Map([
  ['python', tokens(`${HASH_COMMENT}|${DOCSTRING}`)],
  ['ruby', tokens(HASH_COMMENT, `${HEREDOC}|${WORD_LIST}|${QUOTED}`)],
  ['shell', tokens(HASH_COMMENT)],
  ['php', tokens(SLASH_COMMENT, `${HEREDOC}|${QUOTED}`)],
]);

const ISLAND_START = /\{|<%|<\?|[$@](?=\w)|\\\(/;
const ISLANDS = /\{[{%][^]{0,2000}?[%}]\}|<[%?][^]{0,2000}?[%?]>|[$#*@]\{[^}]{0,500}\}|[$@]\w.*/g;
/** Templates whose code is not set apart from their text. */
const UNDELIMITED = /\.(?:haml|slim|pug|jade|cshtml|razor|xaml|xml|jbuilder|builder|astro|mdx)$/;

const STYLES = /\.(?:css|scss|sass|less)$/;

function spellingAt(text: string, at: number, language: string): Spelling {
  const [before, earlier] = [text[at - 1], text[at - 2]];
  if (before === '.') return earlier === '.' ? 'bare' : 'member';
  if ((before === '>' && earlier === '-') || (before === ':' && earlier === ':') || before === '#') return 'member';
  if (before === ':' && language === 'ruby') return 'symbol';
  // A chain in Go has its dot at the end of the line before.
  return before === '\t' && /\.\n\t+$/.test(text.slice(Math.max(0, at - 12), at)) ? 'member' : 'bare';
}

/** Gives the line of each offset, for offsets that never go back. */
function lineCounter(text: string): (offset: number) => number {
  let [line, nextEnd] = [1, text.indexOf('\n')];
  return (offset) => {
    for (; nextEnd !== -1 && nextEnd < offset; line++) nextEnd = text.indexOf('\n', nextEnd + 1);
    return line;
  };
}

function spellingInIsland(text: string, at: number): Spelling {
  return spellingAt(text, at, '') === 'member' ? 'member' : 'embedded';
}

function spellingInString(token: string): Spelling {
  if (token.startsWith('%')) return 'symbol';
  return /[ /-]/.test(token) ? 'prose' : 'quoted';
}

export function scanCode(text: string, language: string, visitor: TextVisitor): void {
  const lineAt = lineCounter(text);
  const pattern = TOKENS_BY_LANGUAGE.get(language) ?? C_TOKENS;
  let [lastBare, lastBareEnd] = ['', -1];
  for (const { 0: token, 1: comment, 2: quoted, index } of text.matchAll(pattern)) {
    if (quoted !== undefined) {
      visitor.string(token.slice(1, -1), lineAt(index));
      const [spelling, codeStart] = [spellingInString(token), ISLAND_START.exec(token)?.index ?? Infinity];
      for (const word of token.matchAll(WORDS))
        visitor.word(
          word[0],
          lineAt(index + word.index),
          word.index > codeStart ? spellingInIsland(token, word.index) : spelling,
        );
    } else if (comment === undefined) {
      const spelling = spellingAt(text, index, language);
      visitor.word(token, lineAt(index), spelling, lastBareEnd === index - 1 ? lastBare : undefined);
      if (spelling === 'bare') [lastBare, lastBareEnd] = [token, index + token.length];
    }
  }
}

/** A template, a manifest or a page of docs. Whatever looks like a path or a qualified name counts as a string. */
export function scanPlainText(text: string, path: string, visitor: TextVisitor): void {
  const islands = [...text.matchAll(UNDELIMITED.test(path) ? /[^]+/g : ISLANDS)];
  const otherwise = /\.(?:html?|txt|md|rst|erb|twig|hbs)$/.test(path) ? 'prose' : 'quoted';
  const lineAt = lineCounter(text);
  let next = 0;
  for (const { 0: word, index } of STYLES.test(path) ? [] : text.matchAll(WORDS)) {
    while (next < islands.length && islands[next]!.index + islands[next]![0].length <= index) next++;
    const isInIsland = (islands[next]?.index ?? Infinity) <= index;
    const isQuoted = /["'-]/.test(text[index - 1] ?? '');
    visitor.word(word, lineAt(index), isInIsland ? (isQuoted ? 'quoted' : spellingInIsland(text, index)) : otherwise);
  }
  text.split('\n').forEach((line, at) => {
    for (const run of line.split(/[^\w@~/\\.-]+/)) if (/\w[/\\.-]\w/.test(run)) visitor.string(run, at + 1);
  });
}

export function wordsIn(text: string): string[] {
  return text.match(WORDS) ?? [];
}

/** The word by which code would mention a name: `valid?` is `valid`, and `#count` is `count`. Empty for an operator. */
export function wordOf(name: string): string {
  return wordsIn(name).at(-1) ?? '';
}

/** What is left of a name in any spelling: `UserCard`, `user_card` and `user-card` are one. */
export function folded(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}
