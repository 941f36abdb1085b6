export const PLACE_WIDTH = 4;

/** They are names too, wherever they start no construct. `print` and `exec` start statements in Python 2. */
export const SOFT_KEYWORDS: readonly string[] = ['async', 'await', 'case', 'match', 'type', 'print', 'exec'];
const STATEMENT_KEYWORDS =
  'assert break class continue def del elif except finally global import nonlocal pass raise return try while with';
/** Each token's kind is one shared string, so that kinds compare by identity. */
const spelled = (words: string): Map<string, string> => new Map(words.split(' ').map((word) => [word, word]));
const KEYWORDS = spelled(
  `${STATEMENT_KEYWORDS} ${SOFT_KEYWORDS.join(' ')} and as else for from if in is lambda not or yield True False None`,
);
const OPERATORS = spelled(
  '( ) [ ] { } , : ; . ... = == != <> < > <= >= -> := ! ~ + - * / // % @ ** << >> & | ^ += -= *= /= //= %= @= **= <<= >>= &= |= ^=',
);
const OPERATOR = /\.\.\.|->|<>|(?:\*\*|\/\/|<<|>>|[-+*/%@&|^<>=!:])=?|[^]/y;
/** By its code, an operator of one character, which most are. */
const SHORT_OPERATORS = Array.from({ length: 128 }, (_, code) => OPERATORS.get(String.fromCharCode(code)));
const LONGEST_KEYWORD = 8;
const NUMBER = /0[xob][\da-f_]+l?|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[-+]?\d[\d_]*)?[jl]?/iy;
const STRING_PREFIX = /^(?:[rubft]|[ubft]r|r[bft])$/i;
const STATEMENT_LINE = new RegExp(
  String.raw`\n[ \t]*(?:async +)?(?:${STATEMENT_KEYWORDS.replaceAll(' ', '|')})[\s:]`,
  'y',
);
const INDENTATION = /\n[ \t]*(?=[^\s#)\]}])/y;
/** Blocks and the fields of strings nest no deeper in Python itself. */
const MAX_NESTING = 150;

const [TAB, NEWLINE, SPACE, HASH, DOT, BACKSLASH] = [9, 10, 32, 35, 46, 92];
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isQuote = (code: number): boolean => code === 34 || code === 39;
/** Whether it is one of `* . / < = >`, with which the longer operators go on. */
const mayContinueOperator = (code: number): boolean =>
  code === 42 || code === DOT || code === 47 || (code >= 60 && code <= 62);
const isInName = (code: number): boolean =>
  ((code | 32) >= 97 && (code | 32) <= 122) || code === 95 || isDigit(code) || code > 160;

/** The tokens of any text. Every statement ends in a `<newline>`, whatever was left open in it. */
export class Tokens {
  /** A keyword or an operator is its own kind. The rest are in angle brackets, such as `<name>` and `<indent>`. */
  readonly kinds: string[] = [];
  /** For each token: its start, its end, its line and its last line. */
  places: Int32Array;
  hasError: boolean = false;
  readonly #text: string;
  readonly #indents = [0];
  #at = 0;
  #line = 1;
  #brackets = 0;
  #fields = 0;
  /** Where a bracket turned out to be unclosed. Up to there, the layout tells where statements end. */
  #unclosedUntil = 0;
  #column = 0;

  constructor(text: string) {
    this.#text = text;
    this.places = new Int32Array(PLACE_WIDTH * (16 + (text.length >> 3)));
    while (this.#startLine()) this.#readStatement();
    this.#push('<end>', this.#at);
  }

  #push(kind: string, end: number, line = this.#line): void {
    const at = (this.kinds.push(kind) - 1) * PLACE_WIDTH;
    if (at === this.places.length) this.#makeRoom();
    const { places } = this;
    places[at] = this.#at;
    places[at + 1] = end;
    places[at + 2] = line;
    places[at + 3] = this.#line;
    this.#at = end;
  }

  #makeRoom(): void {
    const larger = new Int32Array(2 * this.places.length);
    larger.set(this.places);
    this.places = larger;
  }

  /** -1 if the pattern doesn't match here. */
  #endOf(pattern: RegExp): number {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text) ? pattern.lastIndex : -1;
  }

  #skipComment(): void {
    const end = this.#text.indexOf('\n', this.#at);
    this.#at = end < 0 ? this.#text.length : end;
  }

  /** Goes to the next statement, and notes how its indentation differs. False at the end of the text. */
  #startLine(): boolean {
    const text = this.#text;
    let width = 0;
    for (; this.#at < text.length; this.#at++) {
      if (text.charCodeAt(this.#at) === HASH) this.#skipComment();
      const code = text.charCodeAt(this.#at);
      if (code > SPACE) break;
      if (code === NEWLINE) this.#line++;
      this.#column = code === NEWLINE ? 0 : this.#column + 1;
      width = code === SPACE ? width + 1 : code === TAB ? width + 8 - (width % 8) : 0;
    }
    const hasMore = this.#at < text.length;
    this.#indentTo(hasMore ? width : 0);
    return hasMore;
  }

  /** A line between two levels stays in the inner one. */
  #indentTo(width: number): void {
    const indents = this.#indents;
    if (width > indents.at(-1)! && indents.length < MAX_NESTING) {
      indents.push(width);
      this.#push('<indent>', this.#at);
    }
    for (; indents.length > 1 && width <= indents.at(-2)!; indents.pop()) this.#push('<dedent>', this.#at);
    if (width !== indents.at(-1)) this.hasError = true;
  }

  #readStatement(): void {
    const [start, line, count] = [this.#at, this.#line, this.kinds.length];
    this.#brackets = 0;
    while (this.#skipSpace()) this.#readToken();
    if (this.#brackets === 0 || start < this.#unclosedUntil) return this.#push('<newline>', this.#at);
    // The unclosed bracket has swallowed other statements, so they are read again.
    [this.#unclosedUntil, this.#at, this.#line] = [this.#at + 1, start, line];
    this.kinds.length = count;
    this.#readStatement();
  }

  /** Whether the line break that comes next ends the statement. */
  #endsStatement(): boolean {
    if (this.#brackets === 0 || this.#endOf(STATEMENT_LINE) >= 0) return true;
    if (this.#at >= this.#unclosedUntil) return false;
    const indentation = this.#endOf(INDENTATION) - this.#at - 1;
    return indentation >= 0 && (indentation <= this.#column || this.kinds.at(-1) === ':');
  }

  /** Whether the statement goes on. */
  #skipSpace(): boolean {
    const text = this.#text;
    while (this.#at < text.length) {
      const code = text.charCodeAt(this.#at);
      if (code === HASH) this.#skipComment();
      else if (code === NEWLINE && this.#endsStatement()) return false;
      else if (code === NEWLINE || (code === BACKSLASH && text.charCodeAt(this.#at + 1) === NEWLINE)) {
        this.#at += code === NEWLINE ? 1 : 2;
        this.#line++;
      } else if (code > SPACE) return true;
      else this.#at++;
    }
    return false;
  }

  #readToken(): void {
    const text = this.#text;
    const code = text.charCodeAt(this.#at);
    if (isDigit(code) || (code === DOT && isDigit(text.charCodeAt(this.#at + 1)))) {
      return this.#push('<number>', this.#endOf(NUMBER));
    }
    let end = this.#at;
    while (end < text.length && isInName(text.charCodeAt(end))) end++;
    const length = end - this.#at;
    if (end < text.length && isQuote(text.charCodeAt(end))) {
      const prefix = text.slice(this.#at, end);
      if (length === 0 || STRING_PREFIX.test(prefix)) return this.#readString(prefix, end);
    }
    if (length > 0) {
      const mayBeKeyword = length > 1 && length <= LONGEST_KEYWORD;
      return this.#push((mayBeKeyword && KEYWORDS.get(text.slice(this.#at, end))) || '<name>', end);
    }
    let kind = ++end < text.length && !mayContinueOperator(text.charCodeAt(end)) ? SHORT_OPERATORS[code] : undefined;
    if (kind === undefined) {
      end = this.#endOf(OPERATOR);
      kind = OPERATORS.get(text.slice(this.#at, end)) ?? '<stray>';
    }
    if (kind === '(' || kind === '[' || kind === '{') this.#brackets++;
    else if ((kind === ')' || kind === ']' || kind === '}') && this.#brackets > 0) this.#brackets--;
    // Python 2's backquotes only make a text of what they hold.
    if (text[this.#at] === '`') this.#at = end;
    else this.#push(kind, end);
  }

  /** Gives `<string>`, `<text>`s and fields in braces, and `</string>`. One that is never closed ends with its line. */
  #readString(prefix: string, quoteAt: number): void {
    const text = this.#text;
    const mark = text[quoteAt]!;
    const isLong =
      text[quoteAt + 1] === mark && text[quoteAt + 2] === mark && text.includes(mark.repeat(3), quoteAt + 3);
    const quote = isLong ? mark.repeat(3) : mark;
    const hasFields = prefix !== '' && /[ft]/i.test(prefix) && this.#fields < MAX_NESTING;
    this.#push('<string>', quoteAt + quote.length);
    while (this.#readText(quote, hasFields, hasFields && !/r/i.test(prefix))) this.#readField(quote);
    const isClosed = text.startsWith(quote, this.#at);
    this.hasError ||= !isClosed;
    this.#push('</string>', this.#at + (isClosed ? quote.length : 0));
  }

  /** Reads up to the string's end or its next field, and says whether it was a field. */
  #readText(quote: string, hasFields: boolean, hasNamedEscapes: boolean): boolean {
    const text = this.#text;
    const line = this.#line;
    const mark = quote.charCodeAt(0);
    let end = this.#at;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code === mark ? text.startsWith(quote, end) : code === NEWLINE && quote.length === 1) break;
      if (code === NEWLINE) this.#line++;
      else if (code === BACKSLASH) {
        if (hasNamedEscapes && text.startsWith('N{', end + 1)) end += 2;
        else if (!(hasFields && text[end + 1] === '{') && text.charCodeAt(++end) === NEWLINE) this.#line++;
      } else if (hasFields && text[end] === '{') {
        if (text[end + 1] !== '{') break;
        end++;
      }
    }
    if (end > this.#at) this.#push('<text>', end, line);
    return text[end] === '{';
  }

  /** A format specifier gives only the fields within it. */
  #readField(quote: string): void {
    const text = this.#text;
    this.#fields++;
    this.#readToken();
    const depth = this.#brackets;
    const isAtEnd = (): boolean => this.#brackets === depth && (text[this.#at] === '}' || text[this.#at] === ':');
    while (this.#skipSpace() && this.#brackets >= depth && !isAtEnd()) this.#readToken();
    for (let next; (next = text[this.#at]) && next !== '}' && !text.startsWith(quote, this.#at);) {
      if (next === '\n' && quote.length === 1) break;
      if (next === '\n') this.#line++;
      if (next === '{' && this.#fields < MAX_NESTING) this.#readField(quote);
      else this.#at++;
    }
    if (text[this.#at] === '}') this.#readToken();
    this.#fields--;
  }
}
