/** Expressions that put a function before its arguments, with spaces between them: `link (path "home") .title`. */
import { type Expr, named, UNKNOWN } from '../../facts/expr.ts';
import type { Span } from '../markup/elements.ts';
import type { Template } from './template.ts';
import { type Word, wordPattern, Words } from './words.ts';

/** What a language makes of a name, which may have dots. */
export interface PrefixDialect {
  /** `args` are there if it stands first in a command that has some. */
  evaluate(word: Word, args: readonly Expr[] | undefined): Expr;
}

const WORD = wordPattern(/[\p{L}_$.@][\p{L}\p{N}_$./@-]*/u);
const MAX_DEPTH = 40;

/** Notes each field of a dotted path. */
export function fieldsOf(template: Template, object: Expr, fields: readonly string[], at: number): Expr {
  return fields.filter(Boolean).reduce((value, field) => template.field(value, field, at), object);
}

export class PrefixReader {
  readonly words: Words;
  readonly #template: Template;
  readonly #dialect: PrefixDialect;
  #depth = 0;

  constructor(template: Template, code: Span, dialect: PrefixDialect) {
    this.words = new Words(template.text, code, WORD);
    this.#template = template;
    this.#dialect = dialect;
  }

  /** Commands with `|` between them, each of which gets the value of the one before as its last argument. */
  pipeline(): Expr {
    let value = this.#command([]);
    while (this.words.take('|')) value = this.#command([value]);
    return value;
  }

  /** Values and `key=value` pairs, up to the command's end. */
  arguments(): Expr[] {
    const { words } = this;
    const args: Expr[] = [];
    while (!words.isDone && !words.sees(')') && !words.sees('|') && !words.sees('as')) {
      const key = words.sees('=', 1) ? words.next().text : undefined;
      if (key !== undefined) words.next();
      const value = this.#operand();
      args.push(key === undefined ? value : named(key, value));
    }
    return args;
  }

  #command(piped: readonly Expr[]): Expr {
    const { words } = this;
    if (words.peek().kind !== 'name') return this.arguments()[0] ?? UNKNOWN;
    const head = words.next();
    const args = [...this.arguments(), ...piped];
    return this.#dialect.evaluate(head, args.length > 0 ? args : undefined);
  }

  #operand(): Expr {
    const { words } = this;
    const word = words.next();
    if (word.kind === 'string') return this.#template.string(word.text, word.at);
    if (word.kind === 'name') return this.#dialect.evaluate(word, undefined);
    if (word.text !== '(' || this.#depth >= MAX_DEPTH) return UNKNOWN;
    this.#depth++;
    const value = this.pipeline();
    this.#depth--;
    words.take(')');
    const { isAttached, text, at } = words.peek();
    if (!isAttached || !text.startsWith('.')) return value;
    return fieldsOf(this.#template, value, words.next().text.split('.'), at);
  }
}
