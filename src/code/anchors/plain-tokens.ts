/**
 * Source without what a formatter changes. Notes store hashes of this, so it rests on no parser and must not change.
 * Where it can't be sure that a difference is only one of form, it keeps the difference.
 */
import { extensionOf, nameSet } from '../files/paths.ts';

const HASH_COMMENTED = nameSet('py pyi rb rake gemspec sh bash zsh yml yaml toml pl r ex exs tf properties');
const INDENTED = nameSet('py pyi yml yaml');
const PROSE = nameSet('md mdx rst txt adoc html htm');

const NEVER = '(?!)';
const SLASH_COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const DOCSTRING = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;
const DOUBLE_QUOTED = String.raw`"(?:[^"\\\n]|\\.){0,1000}"`;
/** After a word it is an apostrophe, unless the word is a string's prefix. */
const SINGLE_QUOTED = String.raw`(?:(?<!\w)|(?<=\b[bfru]{1,2}))'(?:[^'\\\n]|\\.){0,1000}'`;
const COMMENT_MARKS = /^[ \t]*(?:\/[/*]+!?|#+|\*+(?!\/))|\*+\/$/gm;

const [COMMENT_START, COMMENT_END, INDENT, DEDENT] = ['//', '\n', '\t>', '\t<'];
const [OPENING, CLOSING] = [new Set('([{'), new Set(')]}')];
/** Parentheses between one of these and the end of an expression group nothing. */
const BEFORE_EXPRESSION = new Set([...'=(,:[{', '=>', 'return', 'yield', 'if', 'elif', 'while', 'assert', 'import']);
const AFTER_EXPRESSION = new Set([...')]},:;', COMMENT_START, INDENT, DEDENT]);
const OPERATOR_WORDS = nameSet('and or not in is if as instanceof satisfies');

export const isWord = (token: string): boolean => /^[\p{L}\p{N}_$]/u.test(token);

function patternFor(extension: string): RegExp {
  const comment = HASH_COMMENTED.has(extension) ? '#.*' : SLASH_COMMENT;
  // A Rust lifetime opens a quote that nothing closes.
  const quoted = extension === 'rs' ? DOUBLE_QUOTED : `${DOUBLE_QUOTED}|${SINGLE_QUOTED}`;
  const [comments, docstrings, strings] = PROSE.has(extension) ? [NEVER, NEVER, NEVER] : [comment, DOCSTRING, quoted];
  return new RegExp(
    String.raw`\\\n|(?:^|\n)([ \t]*)(?=\S)(?<=\s)|(${comments})|(${docstrings})|(${strings})|([\p{L}\p{N}_$]+|=>|\S)`,
    'gu',
  );
}

function lexed(text: string, extension: string): string[] {
  const tokens: string[] = [];
  const indents: number[] = [];
  let [depth, indent] = [0, 0] as [number, number | undefined];
  const pushWords = (prose: string): void => prose.match(/\S+/g)?.forEach((word) => tokens.push(word));
  for (const [, spaces, comment, docstring, quoted, other] of text.matchAll(patternFor(extension))) {
    if (spaces !== undefined) indent = spaces.length;
    if (comment !== undefined) {
      // A run of comments is one, however it is wrapped.
      if (tokens.at(-1) === COMMENT_END) tokens.pop();
      else tokens.push(COMMENT_START);
      pushWords(comment.replace(COMMENT_MARKS, ''));
      tokens.push(COMMENT_END);
    }
    if ((docstring ?? quoted ?? other) === undefined) continue;
    if (indent !== undefined && depth === 0 && INDENTED.has(extension)) {
      for (; indents.length > 1 && indent < indents.at(-1)!; indents.pop()) tokens.push(DEDENT);
      if (indent > (indents.at(-1) ?? -1) && indents.push(indent) > 1) tokens.push(INDENT);
    }
    indent = undefined;
    if (docstring !== undefined) pushWords(`" ${docstring.slice(3, -3)} "`);
    if (quoted !== undefined) tokens.push(`"${quoted.slice(1, -1).replace(/\\(["'])/g, '$1')}`);
    if (other === undefined) continue;
    tokens.push(other);
    depth = Math.max(0, depth + Number(OPENING.has(other)) - Number(CLOSING.has(other)));
  }
  return tokens;
}

function endsExpression(token: string | undefined): boolean {
  return token === undefined || AFTER_EXPRESSION.has(token) || (isWord(token) && !OPERATOR_WORDS.has(token));
}

/** The positions of semicolons, of commas that end a list, and of parentheses that group nothing. */
function idlePunctuation(tokens: readonly string[]): Set<number> {
  const idle = new Set<number>();
  const groups: { start: number; commas: number }[] = [];
  tokens.forEach((token, at) => {
    if (token === ';') idle.add(at);
    if (token === ',' && groups.length > 0) groups.at(-1)!.commas++;
    if (OPENING.has(token)) groups.push({ start: at, commas: 0 });
    const group = CLOSING.has(token) ? groups.pop() : undefined;
    if (!group) return;
    const { start, commas } = group;
    const [before = '', after] = [tokens[start - 1], tokens[at + 1]];
    const isArrowHead = after === '=>' && at - start === 2;
    const isAlone = token === ')' && BEFORE_EXPRESSION.has(before);
    const isSingleTuple = isAlone && commas === 1 && after !== '=>' && before !== 'import';
    if (tokens[at - 1] === ',' && !isSingleTuple) idle.add(at - 1);
    const wrapsOne = isAlone && at - start > 1 && (commas === 0 || before === 'import') && endsExpression(after);
    if (wrapsOne || (token === ')' && isArrowHead)) idle.add(start).add(at);
  });
  return idle;
}

/** A string is one token that starts with `"`, whichever quotes it has. */
export function plainTokens(path: string, lines: readonly string[]): string[] {
  const tokens = lexed(lines.join('\n'), extensionOf(path));
  const idle = idlePunctuation(tokens);
  return tokens.filter((_, at) => !idle.has(at));
}
