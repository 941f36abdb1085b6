/** Tells a Razor file's code from its markup, each of which may hold the other. */
import { endOfBrackets, endOfCodeBefore, endOfImplicitExpression, endOfMatch, endOfToken } from './code-spans.ts';
import { LINE_DIRECTIVES } from './directives.ts';
import { Translation } from './translation.ts';

/** Below this, an `@` is only text, so that no file exhausts the stack. */
const MAX_DEPTH = 100;

const MARKUP_TOKEN = /@|<!--|<\/?[A-Za-z][\w.:-]*/g;
const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const ATTRIBUTE = /\s*(?:(\/?>)|(@?[\w:.-]+)(?:\s*=\s*(["']?))?|[^@]|(?=@))/y;
const RAZOR_COMMENT = /@\*[^]*?(?:\*@|$)/y;
const WORD = /[a-zA-Z]+\b/y;
const DIRECTIVE_ARGUMENT = /(?:[ \t]+(?![ \t(]).*|[ \t]*)(?=\n|$)/y;
const TRAILING_COMMENT = /(?:@\*|\s\/\/).*/;
const CLASS_BODY = /(?:code|functions)\s*\{/y;
const STATEMENT = /(?:if|for|foreach|while|switch|lock|using)\s*\(|(?:do|try)\s*\{/y;
const CONTINUATION = /\s*(?:else\s*(?:if\b|\{)|(?:catch|finally)\s*[({])/y;
const LOOP_CONDITION = /\s*while\s*\(/y;
const SECTION = /section[ \t]+\w+/y;

/** Their values are plain text, unlike those of the other attributes that start with `@`. */
const PLAIN_DIRECTIVE_ATTRIBUTE = /^@(?:formname$|bind.*:(?:event|format)$)/;
const HANDLER_ATTRIBUTE = /^@on[\w-]+$|^@bind.*:(?:after|set)$|^On[A-Z]|(?:Changed|Click|Callback|Provider|Func)$/;
/** A component's parameter is code unless its type is `string`, which is declared elsewhere. These can't be prose. */
const CODE_LIKE = /(?:async )?(?:\([^()"\n]*\)|\w+) *=>|!?(?:_\w+|[a-z]+[A-Z]\w*|\w+(?:\.\w+)+|\w+(?=\())["'(]/y;

class Scanner {
  readonly out: Translation;
  readonly #text: string;
  readonly #isComponent: boolean;
  #at = 0;
  #depth = 0;

  constructor(text: string, isComponent: boolean) {
    this.#text = text;
    this.#isComponent = isComponent;
    this.out = new Translation(text);
  }

  /** Reads to the end of the file or, inside code, to the end of the element that starts here. */
  markup(isOneElement: boolean): void {
    let [outermost, open] = ['', 0];
    for (let token = this.#nextToken(); token !== undefined; token = this.#nextToken()) {
      if (token === '@') {
        this.#transition();
        continue;
      }
      const name = token.replace(/^<\/?/, '');
      outermost ||= name;
      this.#at += token.length;
      const isClosing = token.startsWith('</');
      if (token === '<!--') this.#skipPast('-->');
      else if (isClosing) this.#skipPast('>');
      const opens = token !== '<!--' && !isClosing && this.#tag(name);
      if (name === outermost) open += Number(opens) - Number(isClosing);
      if (isOneElement && open <= 0) return;
    }
  }

  #nextToken(): string | undefined {
    MARKUP_TOKEN.lastIndex = this.#at;
    const match = MARKUP_TOKEN.exec(this.#text);
    this.#at = match?.index ?? this.#text.length;
    return match?.[0];
  }

  #skipPast(closer: string): void {
    const found = this.#text.indexOf(closer, this.#at);
    this.#at = found < 0 ? this.#text.length : found + closer.length;
  }

  #sees(pattern: RegExp, at = this.#at): boolean {
    return endOfMatch(pattern, this.#text, at) !== undefined;
  }

  /** Text that may print values, but has no tags. */
  #textUntil(closer: RegExp): void {
    while (this.#at < this.#text.length && !this.#sees(closer)) {
      if (this.#text[this.#at] === '@') this.#transition();
      else this.#at++;
    }
  }

  /** Reads the rest of an opening tag. Returns whether a closing one must follow. */
  #tag(name: string): boolean {
    const isComponent = this.#isComponent && /^[A-Z]\w*(?:\.\w+)*$/.test(name);
    const component = isComponent ? this.out.mark({ kind: 'component' }, `default(${name})`, this.#at) : undefined;
    while (this.#at < this.#text.length) {
      ATTRIBUTE.lastIndex = this.#at;
      const [whole = '', end, attribute, quote] = ATTRIBUTE.exec(this.#text) ?? [];
      this.#at += whole.length;
      if (end) {
        if (end === '>' && (name === 'script' || name === 'style')) this.#textUntil(/<\/(?:script|style)/y);
        return end === '>' && !VOID_ELEMENT.test(name);
      }
      if (attribute && quote !== undefined) this.#attribute(attribute, quote, component);
      else if (attribute?.startsWith('@') && !this.#isComponent) this.#transition(this.#at - attribute.length);
      else if (!attribute && this.#text[this.#at] === '@') this.#transition();
    }
    return false;
  }

  /** Reads a value, from after its opening quote. */
  #attribute(name: string, quote: string, component: number | undefined): void {
    const [text, start] = [this.#text, this.#at];
    const isHandler = this.#isComponent && (component !== undefined || name[0] === '@') && HANDLER_ATTRIBUTE.test(name);
    const isDirective = this.#isComponent && name[0] === '@' && !PLAIN_DIRECTIVE_ATTRIBUTE.test(name);
    const isOfModel = !this.#isComponent && /^asp-(?:validation-)?for$/.test(name) && text[start] !== '@';
    const isParameter = component !== undefined && /^[A-Z]\w*$/.test(name);
    const codeStart = text[start] === '@' ? start + 1 : start;
    const isWhole = isParameter && codeStart > start && text[this.#endOfExpression(codeStart)] === quote;
    if (isHandler || isDirective || isOfModel || isWhole || (isParameter && this.#sees(CODE_LIKE))) {
      this.#at = endOfCodeBefore(text, codeStart, quote || ' \t\n>/');
      const code = `${isOfModel ? 'Model.' : ''}${text.slice(codeStart, this.#at)}`;
      // The address of a tag helper is the path itself, not the value that it leads to.
      const island = isOfModel ? undefined : this.out.island(start, this.#at);
      if (isParameter) this.out.mark({ kind: 'parameter', component, name, island }, code, start);
      else if (isHandler) this.out.mark({ kind: 'handler' }, code, start);
      else this.out.mark({ kind: 'value', island: island ?? { start, end: this.#at } }, code, start);
    } else {
      if (isParameter) this.out.mark({ kind: 'parameter', component, name, island: undefined }, 'null', start);
      this.#textUntil(quote === '"' ? /"/y : quote === "'" ? /'/y : /\s|\/?>/y);
    }
    this.#at = Math.min(text.length, this.#at + quote.length);
  }

  #endOfExpression(start: number): number {
    return this.#text[start] === '(' ? endOfBrackets(this.#text, start) : endOfImplicitExpression(this.#text, start);
  }

  /** Reads what an `@` in markup starts. */
  #transition(start = this.#at): void {
    const text = this.#text;
    const commentEnd = endOfMatch(RAZOR_COMMENT, text, start);
    this.#at = commentEnd ?? start + 1;
    if (commentEnd !== undefined) return void this.out.island(start, commentEnd);
    if (text[this.#at] === '@') return void this.#at++;
    const isInEmailAddress = /^[\p{L}\d]@[\p{L}\d]$/u.test(text.slice(Math.max(0, start - 1), start + 2));
    if (isInEmailAddress || this.#depth >= MAX_DEPTH) return;
    this.#depth++;
    if (!this.#block(start) && !this.#directive(start)) this.#expression(start);
    this.#depth--;
  }

  #expression(start: number): void {
    this.#at = this.#endOfExpression(start + 1);
    if (this.#at === start + 1) return;
    const island = this.out.island(start, this.#at);
    this.out.mark({ kind: 'value', island }, this.#text.slice(start + 1, this.#at), start);
  }

  #directive(start: number): boolean {
    const text = this.#text;
    const wordEnd = endOfMatch(WORD, text, this.#at) ?? this.#at;
    const directive = LINE_DIRECTIVES.get(text.slice(this.#at, wordEnd));
    const isFirstOnLine = directive && text.slice(text.lastIndexOf('\n', start) + 1, start).trim() === '';
    const end = isFirstOnLine ? endOfMatch(DIRECTIVE_ARGUMENT, text, wordEnd) : endOfMatch(SECTION, text, this.#at);
    if (end === undefined) return false;
    const argument = text.slice(wordEnd, end).replace(TRAILING_COMMENT, '');
    directive?.(this.out, argument.trim().replace(/;$/, ''), start);
    this.out.island(start, (this.#at = end));
    return true;
  }

  /** `@{ … }`, `@code { … }` or a statement such as `@if`. Returns whether it is one. */
  #block(start: number): boolean {
    const { out } = this;
    const bodyStart = endOfMatch(CLASS_BODY, this.#text, this.#at);
    if (bodyStart !== undefined || this.#text[this.#at] === '{') {
      const outer = out.target;
      if (bodyStart !== undefined) out.target = out.members;
      // No braces are written, since the locals of a block stay in scope after it.
      this.#at = bodyStart ?? this.#at + 1;
      this.#code(start);
      out.target = outer;
      return true;
    }
    if (!this.#sees(STATEMENT)) return false;
    const isLoop = this.#sees(/do\b/y);
    for (let from = start; from === start || this.#sees(CONTINUATION); from = this.#at) {
      if (!this.#head(from, '{;')) break;
      this.#code(this.#at);
      out.target.write('}', this.#at - 1);
    }
    if (isLoop && this.#sees(LOOP_CONDITION)) this.#head(this.#at, ';');
    return true;
  }

  /** Copies code up to and with one of these characters. Returns whether that opens a block. */
  #head(islandStart: number, stops: string): boolean {
    const start = this.#at;
    this.#at = Math.min(this.#text.length, endOfCodeBefore(this.#text, start, stops) + 1);
    this.out.target.write(this.#text.slice(start, this.#at), start);
    this.out.island(islandStart, this.#at);
    return this.#text[this.#at - 1] === '{';
  }

  /** Copies the inside of a block, and passes its closing brace. */
  #code(islandStart: number): void {
    const [text, { out }] = [this.#text, this];
    let [from, island, depth, last] = [this.#at, islandStart, 0, '{'];
    const leaveFor = (read: () => void): void => {
      out.target.write(text.slice(from, this.#at), from);
      out.island(island, this.#at);
      read();
      from = island = this.#at;
    };
    while (this.#at < text.length && (text[this.#at] !== '}' || depth > 0)) {
      const character = text[this.#at]!;
      const read = character === '<' || character === '@' ? this.#embedded('{};:'.includes(last)) : undefined;
      if (read) {
        leaveFor(read);
        continue;
      }
      depth += Number(character === '{') - Number(character === '}');
      const end = endOfToken(text, this.#at);
      const isComment = character === '/' && end > this.#at + 1;
      if (!isComment && character.trim() !== '') last = character;
      this.#at = Math.min(end, text.length);
    }
    out.target.write(text.slice(from, this.#at), from);
    out.island(island, (this.#at = Math.min(this.#at + 1, text.length)));
  }

  /** How to read what starts here in the midst of code, unless it is code too. */
  #embedded(startsStatement: boolean): (() => void) | undefined {
    if (this.#sees(/@\*/y)) return () => this.#transition();
    if (this.#sees(/@<[A-Za-z]/y)) {
      return () => {
        this.out.target.write('() => {', this.#at++);
        this.markup(true);
        this.out.target.write('}', this.#at - 1);
      };
    }
    if (!startsStatement) return undefined;
    if (this.#sees(/<(?:\/?[A-Za-z]|!--)/y)) return () => this.markup(true);
    if (this.#sees(/@:/y)) {
      return () => {
        this.#at += 2;
        this.#textUntil(/\n/y);
      };
    }
    return this.#sees(/@[\p{L}_({]/uy) ? () => this.#transition() : undefined;
  }
}

/** A component, unlike a view, may use other components as tags, and has attributes such as `@onclick`. */
export function translated(text: string, isComponent: boolean): Translation {
  const scanner = new Scanner(text, isComponent);
  scanner.markup(false);
  return scanner.out;
}
