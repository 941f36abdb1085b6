/**
 * Source without what a formatter changes. Notes store hashes of this, so it rests on no parser and must not change.
 * Where it can't be sure that a difference is only one of form, it keeps the difference.
 */
import { extensionOf, nameSet } from '../files/paths.ts';
import { type Group, groupsNothing, isCall } from './idle-parentheses.ts';

const HASH_COMMENTED = nameSet('py pyi rb rake gemspec sh bash zsh yml yaml toml pl r ex exs tf properties');
const PYTHON = nameSet('py pyi');
const JAVASCRIPT = nameSet('js jsx mjs cjs ts tsx mts cts vue svelte astro');
const INDENTED = nameSet('py pyi yml yaml');
const PROSE = nameSet('md mdx rst txt adoc html htm');

const NEVER = '(?!)';
/** The slashes of a URL start none. */
const SLASH_COMMENT = String.raw`(?<![a-z]:)//.*|/\*[^]*?(?:\*/|$)`;
const DOCSTRING = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;
const DOUBLE_QUOTED = String.raw`"(?:[^"\\\n]|\\.){0,1000}"`;
/** After a word it is an apostrophe, unless the word is a string's prefix. */
const SINGLE_QUOTED = String.raw`(?:(?<!\w)|(?<=\b[bfruBFRU]{1,2}))'(?:[^'\\\n]|\\.){0,1000}'`;
const FRACTION = String.raw`(?<![\w.])(?:\d+\.\d*|\.\d+)(?![\w.])`;
const COMMENT_MARKS = /^[ \t]*(?:\/[/*]+!?|#+|\*+(?!\/))|\*+\/$/gm;

const [COMMENT_START, COMMENT_END, INDENT, DEDENT] = ['//', '\n', '\t>', '\t<'];
const [OPENING, CLOSING] = [new Set('([{'), new Set(')]}')];
const BLOCK_KEYWORDS = nameSet('if elif else for while try except finally with def class async');
const BEFORE_KEY = nameSet('{ , ;');
const BEFORE_TYPE = nameSet(': = => < ( , extends as');

function patternFor(extension: string): RegExp {
  const comment = HASH_COMMENTED.has(extension) ? '#.*' : SLASH_COMMENT;
  // A Rust lifetime opens a quote that nothing closes.
  const quoted = extension === 'rs' ? DOUBLE_QUOTED : `${DOUBLE_QUOTED}|${SINGLE_QUOTED}`;
  const [comments, docstrings, strings] = PROSE.has(extension) ? [NEVER, NEVER, NEVER] : [comment, DOCSTRING, quoted];
  return new RegExp(
    String.raw`\\\n|(?:^|\n)([ \t]*)(?=\S)(?<=\s)|(${comments})|(${docstrings})|(${strings})|(${FRACTION}|[\p{L}\p{N}_$]+|=>|\S)`,
    'gu',
  );
}

/** One spelling for each number, and for each prefix of a Python string. */
function respelled(token: string, isBeforeString: boolean): string {
  if (/^\d*\.\d*$/.test(token) && token !== '.') return token.replace(/^\./, '0.').replace(/(?<!0)0+$/, '');
  if (/^0[box]/i.test(token)) return token.toLowerCase();
  if (!isBeforeString || !/^[bfru]{1,2}$/i.test(token)) return token;
  return [...token.toLowerCase().replace('u', '')].sort().join('');
}

interface Lexed {
  tokens: string[];
  /** The positions of those that are neither indentation nor the words of a comment or a docstring. */
  code: number[];
}

function lexed(text: string, extension: string): Lexed {
  const { tokens, code }: Lexed = { tokens: [], code: [] };
  const isPython = PYTHON.has(extension);
  const indents: number[] = [];
  let [depth, indent] = [0, 0] as [number, number | undefined];
  /** Whether the statement is one such as `if`, and has not reached its colon or has just done so. */
  let block: 'head' | 'colon' | undefined;
  const pushWords = (prose: string): void => prose.match(/\S+/g)?.forEach((word) => tokens.push(word));
  const pushCode = (token: string): void => void (token !== '' && code.push(tokens.push(token) - 1));
  for (const match of text.matchAll(patternFor(extension))) {
    const [whole, spaces, comment, docstring, quoted, other] = match;
    if (spaces !== undefined) indent = spaces.length;
    if (comment !== undefined) {
      // A run of comments is one, however it is wrapped.
      if (tokens.at(-1) === COMMENT_END) tokens.pop();
      else tokens.push(COMMENT_START);
      pushWords(comment.replace(COMMENT_MARKS, ''));
      tokens.push(COMMENT_END);
    }
    if ((docstring ?? quoted ?? other) === undefined) continue;
    // A block on the line of its `if` counts as indented.
    if (block === 'colon') indent ??= indents.at(-1)! + 0.5;
    if (indent !== undefined && depth === 0 && INDENTED.has(extension)) {
      for (; indents.length > 1 && indent < indents.at(-1)!; indents.pop()) tokens.push(DEDENT);
      if (indent > (indents.at(-1) ?? -1) && indents.push(indent) > 1) tokens.push(INDENT);
      pushCode(';');
      block = isPython && BLOCK_KEYWORDS.has(whole) ? 'head' : undefined;
    }
    indent = undefined;
    const next = text[match.index + whole.length];
    if (docstring !== undefined) {
      pushCode('"');
      pushWords(`${docstring.slice(3, -3)} "`);
    }
    if (quoted !== undefined) {
      const isContinued = isPython && code.at(-1) === tokens.length - 1 && tokens.at(-1)![0] === '"';
      const content = quoted.slice(1, -1).replace(/\\(["'])/g, '$1');
      if (isContinued) tokens[tokens.length - 1] += content;
      else pushCode(`"${content}`);
    }
    if (other === undefined) continue;
    pushCode(respelled(other, isPython && (next === '"' || next === "'")));
    depth = Math.max(0, depth + Number(OPENING.has(other)) - Number(CLOSING.has(other)));
    if (block === 'head' && depth === 0 && other === ':' && next !== '=') block = 'colon';
  }
  return { tokens, code };
}

function groupsIn(code: readonly string[]): Group[] {
  const [open, closed]: [Group[], Group[]] = [[], []];
  code.forEach((token, at) => {
    const group = CLOSING.has(token) ? open.pop() : undefined;
    if (group) closed.push({ ...group, end: at });
    else open.at(-1)?.members.push(at);
    if (OPENING.has(token)) open.push({ start: at, end: at, members: [], isOutermost: open.length === 0 });
  });
  return closed;
}

/** The positions of semicolons, of commas that end a list, and of parentheses that group nothing. */
function idlePunctuation(code: readonly string[], extension: string): number[] {
  const isPython = PYTHON.has(extension);
  const inGroups = groupsIn(code).flatMap((group) => {
    const { start, end, members } = group;
    const isSingleTuple =
      (isPython || extension === 'rs') &&
      code[start] === '(' &&
      code[start - 1] !== (isPython ? 'import' : '>') &&
      !isCall(code, group) &&
      members.filter((at) => code[at] === ',').length === 1;
    return [
      ...(code[end - 1] === ',' && !isSingleTuple ? [end - 1] : []),
      ...(groupsNothing(code, group, isPython) ? [start, end] : []),
    ];
  });
  // The lines of an object's last member may end in its comma.
  const endsList = (at: number): boolean => code[at + 1] === '>' || (at === code.length - 1 && !isPython);
  const isIdle = (token: string, at: number): boolean => token === ';' || (token === ',' && endsList(at));
  return [...inGroups, ...code.flatMap((token, at) => (isIdle(token, at) ? at : []))];
}

/** Prettier also starts a long union with `|`, and writes a space at the end of a line of JSX as `{" "}`. */
function idleInJavaScript(code: readonly string[]): number[] {
  return code.flatMap((token, at) => {
    if (token === '|' && BEFORE_TYPE.has(code[at - 1]!)) return [at];
    return token === '" ' && code[at - 1] === '{' && code[at + 1] === '}' ? [at - 1, at, at + 1] : [];
  });
}

function isQuotedKey(code: readonly string[], at: number): boolean {
  return code[at + 1] === ':' && BEFORE_KEY.has(code[at - 1] ?? ',') && /^"[\p{L}\p{N}_$]+$/u.test(code[at]!);
}

/** A string is one token that starts with `"`, whichever quotes it has. */
export function plainTokens(path: string, lines: readonly string[]): string[] {
  const extension = extensionOf(path);
  const { tokens, code: positions } = lexed(lines.join('\n'), extension);
  const code = positions.map((at) => tokens[at]!);
  const isJavaScript = JAVASCRIPT.has(extension);
  positions.forEach((position, at) => {
    if (isJavaScript && isQuotedKey(code, at)) tokens[position] = code[at]!.slice(1);
  });
  const idle = [...idlePunctuation(code, extension), ...(isJavaScript ? idleInJavaScript(code) : [])];
  const dropped = new Set(idle.map((at) => positions[at]));
  return tokens.filter((_, at) => !dropped.has(at));
}
