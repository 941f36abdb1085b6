import { Kind } from './keywords.ts';
import type { TokenList } from './token-list.ts';

/** A position among tokens. Reading stops at each closing bracket, so a mistake never spreads beyond its brackets. */
export class Cursor {
  readonly tokens: TokenList;
  at: number = 0;

  constructor(tokens: TokenList) {
    this.tokens = tokens;
  }

  get text(): string {
    return this.tokens.texts[this.at]!;
  }

  get kind(): Kind {
    return this.tokens.kinds[this.at]!;
  }

  get line(): number {
    return this.tokens.lines[this.at]!;
  }

  /** The line of the token that was read last. */
  get lastLine(): number {
    return this.tokens.lines[this.at - 1] ?? this.line;
  }

  get isAtEnd(): boolean {
    return this.kind === Kind.Closer;
  }

  is(text: string): boolean {
    return this.text === text;
  }

  textAt(index: number): string {
    return this.tokens.texts[index] ?? '';
  }

  kindAt(index: number): Kind {
    return this.tokens.kinds[index] ?? Kind.Closer;
  }

  lineAt(index: number): number {
    return this.tokens.lines[index] ?? 0;
  }

  /** The line on which the brackets that open at `index` close. */
  closingLine(index = this.at): number {
    return this.lineAt(this.after(index) - 1);
  }

  next(): string {
    return this.textAt(this.at++);
  }

  peek(ahead = 1): string {
    return this.textAt(this.at + ahead);
  }

  /** The index after a token, or after the whole of the brackets that it opens. */
  after(index: number): number {
    return (this.kindAt(index) === Kind.Opener ? this.tokens.partners[index]! : index) + 1;
  }

  accept(text: string): boolean {
    if (this.text !== text) return false;
    this.at++;
    return true;
  }

  skip(): void {
    if (!this.isAtEnd) this.at = this.after(this.at);
  }

  skipUntil(...texts: string[]): void {
    while (!this.isAtEnd && !texts.includes(this.text)) this.skip();
  }

  /** Reads within the brackets that open here, then moves past them. */
  inside<Result>(read: () => Result): Result {
    const end = this.after(this.at++);
    const result = read();
    this.at = end;
    return result;
  }

  /** Reads something that was skipped earlier, and comes back. */
  revisit<Result>(index: number, read: () => Result): Result {
    const { at } = this;
    this.at = index;
    const result = read();
    this.at = at;
    return result;
  }

  /** The branches of `#if` that were set aside up to a token. Each is given once. */
  takeAlternatives(index = this.at): TokenList[] {
    const { alternatives } = this.tokens;
    const taken: TokenList[] = [];
    while (alternatives.length > 0 && alternatives.at(-1)!.at <= index) taken.push(alternatives.pop()!.tokens);
    return taken;
  }

  /** Calls `read` up to the closing bracket, skipping whatever it can't start on. */
  repeat(read: () => void): void {
    while (!this.isAtEnd) {
      const start = this.at;
      read();
      if (this.at === start) this.skip();
    }
  }

  /** `repeat`, within the brackets that open here. */
  repeatInside(read: () => void): void {
    this.inside(() => this.repeat(read));
  }
}
