import { Directives } from './directives.ts';
import { type Dialect, Kind, KEYWORDS } from './keywords.ts';
import type { TokenList } from './token-list.ts';

const code = (character: string): number => character.charCodeAt(0);
const [NEWLINE, SPACE, BACKSLASH, QUOTE, APOSTROPHE, DOT] = [...'\n \\"\'.'].map(code);

const IS_WORD = Uint8Array.from({ length: 128 }, (_, at) => Number(/[\w$]/.test(String.fromCharCode(at))));
const isWordCode = (at: number): boolean => at > 127 || IS_WORD[at] === 1;
const isDigit = (at: number): boolean => at >= 48 && at <= 57;

/** There is no `>>`, so that each `>` can close a template's arguments. */
const LONG_OPERATORS = '->* ... <<= <=> -> :: ++ -- && || << <= >= == != += -= *= /= %= &= |= ^= .*'.split(' ');
const OPERATORS_BY_START = Array.from({ length: 128 }, (_, at) => LONG_OPERATORS.filter((text) => code(text) === at));
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/;
const RAW_STRING = /"([^\s()\\]{0,16})\(/y;
const PASTE = /[ \t]*##[ \t]*[\w$]+/y;
const LABEL = /\w+\s*:(?!:)/y;

class Tokenizer {
  readonly directives: Directives = new Directives();
  readonly tokens: TokenList = this.directives.tokens;
  readonly #text: string;
  readonly #keywords: ReadonlyMap<string, Kind>;
  readonly #mode: 'file' | 'broken file' | 'macro';
  #line: number;
  #at = 0;

  constructor(text: string, dialect: Dialect, mode: 'file' | 'broken file' | 'macro', line = 1) {
    this.#text = text;
    this.#keywords = KEYWORDS[dialect];
    this.#mode = mode;
    this.#line = line;
  }

  run(): this {
    const text = this.#text;
    while (this.#at < text.length) {
      const first = text.charCodeAt(this.#at);
      if (first <= SPACE! || first === BACKSLASH) {
        if (first === NEWLINE) this.#line++;
        this.#at++;
      } else if (isDigit(first)) this.#readNumber();
      else if (isWordCode(first)) this.#readWord();
      else this.#readMark(text[this.#at]!);
    }
    return this;
  }

  #add(text: string, kind: Kind): void {
    this.directives.tokens.add(text, kind, this.#line);
  }

  #addString(content: string): void {
    const { strings, texts } = this.directives.tokens;
    strings.set(texts.length, content);
    this.#add('""', Kind.Literal);
  }

  #endOfWord(start: number): number {
    let end = start;
    while (end < this.#text.length && isWordCode(this.#text.charCodeAt(end))) end++;
    return end;
  }

  #matchesAt(pattern: RegExp, at: number): boolean {
    pattern.lastIndex = at;
    return pattern.test(this.#text);
  }

  #readNumber(): void {
    const text = this.#text;
    let sort = '0';
    for (this.#at = this.#endOfWord(this.#at); ; this.#at = this.#endOfWord(this.#at + 1)) {
      const next = text.charCodeAt(this.#at);
      if (next === DOT) sort = '0.0';
      else if (next !== APOSTROPHE || !isWordCode(text.charCodeAt(this.#at + 1))) break;
    }
    this.#add(sort, Kind.Literal);
  }

  #readWord(): void {
    const [text, start] = [this.#text, this.#at];
    this.#at = this.#endOfWord(start);
    if (this.#mode === 'macro') {
      while (this.#matchesAt(PASTE, this.#at)) this.#at = PASTE.lastIndex;
    } else if (this.#mode === 'broken file' && text[start - 1] === '\n' && !this.#matchesAt(LABEL, start)) {
      this.directives.tokens.closeDeclaration();
    }
    const word = text.slice(start, this.#at);
    const next = text.charCodeAt(this.#at);
    if ((next !== QUOTE && next !== APOSTROPHE) || !STRING_PREFIX.test(word)) {
      this.#add(word, this.#keywords.get(word) ?? Kind.Name);
    } else if (word.endsWith('R') && this.#matchesAt(RAW_STRING, this.#at)) {
      const [contentAt, closer] = [RAW_STRING.lastIndex, `)${text.slice(this.#at + 1, RAW_STRING.lastIndex - 1)}"`];
      const end = this.#endOf(closer, contentAt);
      this.#addString(text.slice(contentAt, end - closer.length).replaceAll('\\', '\\\\'));
      this.#moveTo(end);
    }
  }

  #readMark(mark: string): void {
    switch (mark) {
      case '(':
      case '[':
      case '{':
        this.directives.tokens.open(mark, this.#line);
        break;
      case ')':
      case ']':
      case '}':
        if (this.directives.tokens.depth === 0) this.directives.closeOuterBracket();
        else this.directives.tokens.close('([{'[')]}'.indexOf(mark)]!, this.#line);
        break;
      case '"': {
        const end = this.#endOfQuoted(this.#at);
        this.#addString(this.#text.slice(this.#at + 1, end - 1));
        return this.#moveTo(end);
      }
      case "'":
        this.#add("''", Kind.Literal);
        return this.#moveTo(this.#endOfQuoted(this.#at));
      case '#':
        if (this.#mode !== 'macro') return this.#readDirective();
        break;
      case '/':
        if (this.#text[this.#at + 1] === '*') return this.#skipPast('*/', this.#at + 2);
        if (this.#text[this.#at + 1] === '/') return this.#skipPast('\n', this.#at);
        return this.#readOperator(mark);
      default:
        return this.#readOperator(mark);
    }
    this.#at++;
  }

  #readOperator(first: string): void {
    let operator = first;
    for (const longer of OPERATORS_BY_START[code(first)]!) {
      if (!this.#text.startsWith(longer, this.#at)) continue;
      operator = longer;
      break;
    }
    this.#add(operator, Kind.Operator);
    this.#at += operator.length;
  }

  /** An unclosed literal ends with its line. */
  #endOfQuoted(start: number): number {
    const text = this.#text;
    const quote = text.charCodeAt(start);
    for (let at = start + 1; at < text.length; at++) {
      const next = text.charCodeAt(at);
      if (next === quote) return at + 1;
      if (next === NEWLINE) return at;
      if (next === BACKSLASH) at++;
    }
    return text.length;
  }

  #endOf(closer: string, from: number): number {
    const at = this.#text.indexOf(closer, from);
    return at < 0 ? this.#text.length : at + closer.length;
  }

  #skipPast(closer: string, from: number): void {
    this.#moveTo(this.#endOf(closer, from));
  }

  #moveTo(end: number): void {
    const passed = this.#text.slice(this.#at, end);
    for (let at = passed.indexOf('\n'); at >= 0; at = passed.indexOf('\n', at + 1)) this.#line++;
    this.#at = end;
  }

  #endOfDirective(): number {
    const text = this.#text;
    const lineEnd = this.#endOf('\n', this.#at) - 1;
    // Generated headers have millions of plain lines, which need no closer look.
    if (text[lineEnd] === '\n' && text[lineEnd - 1] !== '\\' && !text.slice(this.#at, lineEnd).includes('/*')) {
      return lineEnd;
    }
    let at = this.#at;
    while (at < text.length && text[at] !== '\n') {
      if (text[at] === '"') at = this.#endOfQuoted(at);
      else if (text[at] === '/' && text[at + 1] === '*') at = this.#endOf('*/', at + 2);
      else at += text[at] === '\\' ? 2 : 1;
    }
    return Math.min(at, text.length - Number(text.endsWith('\n')));
  }

  #readDirective(): void {
    const [start, line] = [this.#at, this.#line];
    this.#moveTo(this.#endOfDirective());
    this.directives.read(this.#text.slice(start, this.#at), line, this.#line);
  }
}

/** If a bracket is never closed, each word at the start of a line is taken to begin a declaration. */
export function tokenizeFile(text: string, dialect: Dialect): { tokens: TokenList; directives: Directives } {
  let result = new Tokenizer(text, dialect, 'file').run();
  if (result.tokens.depth > 0) result = new Tokenizer(text, dialect, 'broken file').run();
  result.tokens.finish();
  return result;
}

/** Words that `##` joins become one token. */
export function tokenizeMacro(body: string, dialect: Dialect, line: number): TokenList {
  const { tokens } = new Tokenizer(body, dialect, 'macro', line).run();
  tokens.finish();
  return tokens;
}
