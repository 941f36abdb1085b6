import { Directives } from './directives.ts';
import { type Dialect, Kind, KEYWORDS } from './keywords.ts';
import type { TokenList } from './token-list.ts';

const [NEWLINE, SPACE, HASH, BACKSLASH] = [10, 32, 35, 92];

/** Most tokens are told by their first character, which is several times quicker than trying a pattern. */
const IS_IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w$]/.test(String.fromCharCode(code))));
const IS_ALONE = Uint8Array.from({ length: 128 }, (_, code) => Number('()[]{},;'.includes(String.fromCharCode(code))));

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'y');

const LITERAL_PREFIX = /(?:u8|[uUL])?R?["']/y;
const PASTED = /(?:[ \t]*##[ \t]*[\w$]+)*/y;
const LABEL = /\w+\s*:(?!:)/y;
const NUMBER = /\d(?:[\w$.\x80-\uffff]|'[\w$\x80-\uffff])*/;
/** An unclosed literal ends with its line. */
const STRING = /"(?:[^"\\\n]+|\\[^]?)*"?/;
const CHARACTER = /'(?:[^'\\\n]+|\\[^]?)*'?/;
const RAW_STRING = /(?:u8|[uUL])?R"([^\s()\\]{0,16})\(([^]*?)(?:\)\1"|$)/;
const PREFIX = /(?:u8|[uUL])R?|R/;
const BLOCK_COMMENT = /\/\*[^]*?(?:\*\/|$)/;
/** There is no `>>`, so that each `>` can close a template's arguments. */
const LONG_OPERATOR = /->\*?|\.\.\.|\.\*|<=>|<<=?|::|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=/;
const OTHER_TOKEN = anyOf(
  BLOCK_COMMENT,
  /\/\/[^\n]*/,
  LONG_OPERATOR,
  NUMBER,
  STRING,
  CHARACTER,
  RAW_STRING,
  PREFIX,
  /[^]/,
);
const DIRECTIVE = new RegExp(`(?:${anyOf(/[^\n"/\\]+/, STRING, BLOCK_COMMENT, /\\[^]?|\//).source})*`, 'y');
const OPENERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };

interface Tokenized {
  tokens: TokenList;
  directives: Directives;
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? text.slice(at, pattern.lastIndex) : undefined;
}

/** Empty if none starts here. A number is no word, and nor is the prefix of a literal, as in `L"wide"`. */
function wordAt(text: string, at: number): string {
  let end = at;
  let code = text.charCodeAt(at);
  if (code >= 48 && code <= 57) return '';
  while (code > 127 || IS_IN_WORD[code] === 1) code = ++end < text.length ? text.charCodeAt(end) : 0;
  return (code === 34 || code === 39) && matchAt(LITERAL_PREFIX, text, at) ? '' : text.slice(at, end);
}

function lineBreaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Adds what is no word. Comments, a literal's prefix and the `#` in a macro add nothing. */
function addToken(directives: Directives, token: string, line: number): void {
  const { tokens } = directives;
  const first = token[0]!;
  if (first === '(' || first === '[' || first === '{') tokens.open(first, line);
  else if (first === ')' || first === ']' || first === '}') directives.close(OPENERS[first]!, line);
  else if (first === ',' || first === ';') tokens.add(first, Kind.Operator, line);
  else if (first === '"') tokens.addString(token.slice(1, -1), line);
  else if (first === "'") tokens.add("''", Kind.Literal, line);
  else if (first >= '0' && first <= '9') tokens.add(token.includes('.') ? '0.0' : '0', Kind.Literal, line);
  else if ('uULR'.includes(first)) {
    const content = RAW_STRING.exec(token)?.[2];
    if (content !== undefined) tokens.addString(content.replaceAll('\\', '\\\\'), line);
  } else if (first !== '#' && !token.startsWith('//') && !token.startsWith('/*'))
    tokens.add(token, Kind.Operator, line);
}

function tokenize(text: string, dialect: Dialect, mode: 'file' | 'broken file' | 'macro', line: number): Tokenized {
  const directives = new Directives();
  const { tokens } = directives;
  const keywords = KEYWORDS[dialect];
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    if (code <= SPACE || code === BACKSLASH) {
      if (code === NEWLINE) line++;
      at++;
      continue;
    }
    if (code < 128 && IS_ALONE[code] === 1) {
      addToken(directives, text[at++]!, line);
      continue;
    }
    let word = wordAt(text, at);
    if (word !== '') {
      if (mode === 'macro') word += matchAt(PASTED, text, at + word.length);
      const startsAnew = mode === 'broken file' && text[at - 1] === '\n' && !matchAt(LABEL, text, at);
      if (startsAnew) directives.tokens.closeDeclaration();
      directives.tokens.add(word, keywords.get(word) ?? Kind.Name, line);
      at += word.length;
      continue;
    }
    const isDirective = code === HASH && mode !== 'macro';
    const token = matchAt(isDirective ? DIRECTIVE : OTHER_TOKEN, text, at)!;
    const endLine = token.length > 1 ? line + lineBreaksIn(token) : line;
    if (isDirective) directives.read(token, line, endLine);
    else addToken(directives, token, line);
    at += token.length;
    line = endLine;
  }
  return { tokens, directives };
}

/** If a bracket is never closed, each word at the start of a line is taken to begin a declaration. */
export function tokenizeFile(source: string, dialect: Dialect): Tokenized {
  // No directive may end past the last line.
  const text = source.endsWith('\n') ? source.slice(0, -1) : source;
  let result = tokenize(text, dialect, 'file', 1);
  if (result.tokens.depth > 0) result = tokenize(text, dialect, 'broken file', 1);
  result.tokens.finish();
  return result;
}

/** Words that `##` joins become one token. */
export function tokenizeMacro(body: string, dialect: Dialect, line: number): TokenList {
  const { tokens } = tokenize(body, dialect, 'macro', line);
  tokens.finish();
  return tokens;
}
