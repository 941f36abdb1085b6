import type { Token } from './tokens.ts';
import { RESERVED } from './vocabulary.ts';

/** Whether it can name a table or a column where a keyword could stand too. */
export function isName(token: Token | undefined): boolean {
  return token?.kind === 'quoted' || (token?.kind === 'word' && !RESERVED.has(token.key));
}

/** A place in a list of tokens. */
export class Cursor {
  readonly tokens: readonly Token[];
  at = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  key(ahead = 0): string {
    return this.peek(ahead)?.key ?? '';
  }

  next(): Token | undefined {
    return this.at < this.tokens.length ? this.tokens[this.at++] : undefined;
  }

  /** Passes these keys if they all come next, in this order. */
  take(...keys: string[]): boolean {
    const isNext = keys.every((key, ahead) => this.key(ahead) === key);
    if (isNext) this.at += keys.length;
    return isNext;
  }

  skipAny(keys: ReadonlySet<string>): void {
    while (keys.has(this.key())) this.at++;
  }

  takeGroup(): Token | undefined {
    return this.key() === '(' ? this.next() : undefined;
  }

  /** The parts of a dotted name, of which any may be a hole. There are none if no name comes next. */
  takePath(): Token[] {
    if (!isName(this.peek()) && this.peek()?.kind !== 'hole') return [];
    const path = [this.next()!];
    while (this.key() === '.') {
      this.at++;
      const kind = this.peek()?.kind;
      if (kind === 'word' || kind === 'quoted' || kind === 'hole' || this.key() === '*') path.push(this.next()!);
    }
    return path;
  }
}

/** The table that a dotted name means, without its schema. */
export function tableOf(path: readonly Token[]): string | undefined {
  const last = path.at(-1);
  if (last?.kind !== 'word' && last?.kind !== 'quoted') return undefined;
  return last.text.slice(last.text.lastIndexOf('.') + 1) || undefined;
}
