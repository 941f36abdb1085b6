import type { Span } from '../markup/elements.ts';

export interface Word {
  kind: 'string' | 'number' | 'name' | 'mark' | 'end';
  /** A string is without its quotes. */
  text: string;
  at: number;
  /** Whether it follows the word before it without a space. */
  isAttached: boolean;
}

const STRING = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'|\x60[^\x60]*\x60`;

/** Reads strings, numbers, the names that match `name`, and marks. */
export function wordPattern(name: RegExp): RegExp {
  return new RegExp(
    String.raw`(${STRING})|(\d+(?:\.\d+)?)|(${name.source})|:=|[=!<>]=+|\?[.?:]|&&|\|\||=>|\.\.|\S`,
    'gu',
  );
}

/** A place in a stretch of a template's code. */
export class Words {
  readonly #words: Word[] = [];
  readonly #end: Word;
  position = 0;

  constructor(text: string, { start, end }: Span, pattern: RegExp) {
    let previousEnd = -1;
    for (const { 0: whole, 1: string, 2: number, 3: name, index } of text.slice(start, end).matchAll(pattern)) {
      const kind = string ? 'string' : number ? 'number' : name ? 'name' : 'mark';
      const content = string ? string.slice(1, -1).replace(/\\(["'\\])/g, '$1') : whole;
      this.#words.push({ kind, text: content, at: start + index, isAttached: index === previousEnd });
      previousEnd = index + whole.length;
    }
    this.#end = { kind: 'end', text: '', at: end, isAttached: false };
  }

  get isDone(): boolean {
    return this.position >= this.#words.length;
  }

  peek(ahead = 0): Word {
    return this.#words[this.position + ahead] ?? this.#end;
  }

  next(): Word {
    return this.#words[this.position++] ?? this.#end;
  }

  /** Whether that mark or keyword comes next. */
  sees(text: string, ahead = 0): boolean {
    const word = this.peek(ahead);
    return word.kind !== 'string' && word.text === text;
  }

  take(text: string): boolean {
    const isNext = this.sees(text);
    if (isNext) this.position++;
    return isNext;
  }
}

/** Where `closer` next stands outside a string, or else where it next stands at all, or else -1. */
export function closerAfter(text: string, closer: string, from: number): number {
  const first = text.indexOf(closer, from);
  if (first < 0) return first;
  for (let at = from; at < text.length && at < first + 2000; at++) {
    if (text.startsWith(closer, at)) return at;
    if (text[at] !== '"' && text[at] !== "'") continue;
    const string = /^(["'])(?:(?!\1)[^\\\n]|\\.)*\1/.exec(text.slice(at, at + 500));
    at += (string?.[0].length ?? 1) - 1;
  }
  return first;
}
