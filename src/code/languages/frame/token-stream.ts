import { lineFinder } from './line-finder.ts';

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/** The tokens of a small language of declarations. At the end, the token is empty. */
export class TokenStream {
  readonly #texts: string[] = [];
  readonly #lines: number[] = [];
  #at = 0;

  /** `pattern` is global, and its first group is a token. What else it matches, such as a comment, is dropped. */
  constructor(text: string, pattern: RegExp) {
    const lineAt = lineFinder(text);
    for (const { 1: token, index } of text.matchAll(pattern)) {
      if (!token) continue;
      this.#texts.push(token);
      this.#lines.push(lineAt(index));
    }
  }

  get text(): string {
    return this.peek(0);
  }

  get isName(): boolean {
    return /^\.?[A-Za-z_]/.test(this.text);
  }

  get line(): number {
    return this.#lines[this.#at] ?? this.lastLine;
  }

  /** The line of the token that was read last. */
  get lastLine(): number {
    return this.#lines[this.#at - 1] ?? 1;
  }

  peek(ahead = 1): string {
    return this.#texts[this.#at + ahead] ?? '';
  }

  next(): string {
    return this.#at < this.#texts.length ? this.#texts[this.#at++]! : '';
  }

  accept(text: string): boolean {
    return this.text === text && this.next() !== '';
  }

  /** Passes a token, or the whole of the brackets that it opens. */
  skip(): void {
    const opener = this.next();
    const closer = Object.hasOwn(CLOSERS, opener) ? CLOSERS[opener] : undefined;
    for (let depth = closer ? 1 : 0; depth > 0 && this.text !== '';) {
      const text = this.next();
      depth += Number(text === opener) - Number(text === closer);
    }
  }

  /** Calls `read` up to and including `closer`, skipping whatever it can't start on. */
  repeatUntil(closer: string, read: () => void): void {
    while (this.text !== '' && !this.accept(closer)) {
      const start = this.#at;
      read();
      if (this.#at === start) this.skip();
    }
  }
}
