/** Expressions with operators, dots and filters, as most template languages have them. */
import { element, type Expr, name, named, UNKNOWN, union } from '../../facts/expr.ts';
import { joined, keyed, listed } from '../../facts/forms.ts';
import { nameSet } from '../../files/paths.ts';
import type { Span } from '../markup/elements.ts';
import { type Template, TEXT } from './template.ts';
import { wordPattern, Words } from './words.ts';

const WORD = wordPattern(/[#@]?[\p{L}_][\p{L}\p{N}_]*/u);
const CHOICES = nameSet('or || ?? ?: else :');
const OPERATORS = nameSet(
  '- * / % == != === !== < > <= >= .. && and in is not eq ne lt gt le ge mod div matches instanceof',
);
const CONSTANTS = nameSet('true false none null nil True False None');
/** Filters that give the value that they are given, or some of its items. */
const PASSING = nameSet('safe raw escape e urlencode sort reverse slice list dictsort selectattr rejectattr default');
const MAX_DEPTH = 40;

export class InfixReader {
  readonly words: Words;
  readonly #template: Template;
  /** The object whose fields the bare names are, if there is one. */
  readonly #selection: Expr | undefined;
  #depth = 0;

  constructor(template: Template, code: Span, selection?: Expr) {
    this.words = new Words(template.text, code, WORD);
    this.#template = template;
    this.#selection = selection;
  }

  /** Takes at least one word. */
  expression(): Expr {
    const { words } = this;
    const options: Expr[] = [];
    let parts = [this.#operand()];
    const value = (): Expr => (parts.length > 1 ? joined(TEXT, parts) : parts[0]!);
    for (let word = words.peek(); word.kind === 'name' || word.kind === 'mark'; word = words.peek()) {
      if (words.take('~') || words.take('+')) parts.push(this.#operand());
      else if (words.take('?')) parts = [this.#operand()];
      else if (words.take('if')) this.#operand();
      else if (CHOICES.has(word.text) && words.take(word.text)) {
        options.push(value());
        parts = [this.#operand()];
      } else if (OPERATORS.has(word.text) && words.take(word.text)) {
        this.#operand();
        parts = [UNKNOWN];
      } else break;
    }
    return union([...options, value()]);
  }

  /** Values and `key=value` pairs, with or without commas, up to one of these words, which is left. */
  argumentsUntil(...closers: string[]): Expr[] {
    const { words } = this;
    const args: Expr[] = [];
    while (!words.isDone && !closers.some((closer) => words.sees(closer))) {
      if (words.take(',')) continue;
      const isPair = words.peek().kind !== 'mark' && (words.sees('=', 1) || words.sees(':', 1));
      const key = isPair ? words.next().text : undefined;
      if (isPair) words.next();
      const value = this.expression();
      args.push(key === undefined ? value : named(key, value));
    }
    return args;
  }

  #enclosed(closer: string): Expr[] {
    if (this.#depth >= MAX_DEPTH) return [];
    this.#depth++;
    const items = this.argumentsUntil(closer);
    this.#depth--;
    this.words.take(closer);
    return items;
  }

  #primary(): Expr {
    const { words } = this;
    const template = this.#template;
    const { kind, text, at } = words.next();
    if (kind === 'string') return template.string(text, at);
    if (kind === 'name') {
      if (CONSTANTS.has(text)) return UNKNOWN;
      const isField = this.#selection !== undefined && !/^[#@]/.test(text) && !template.bound(text);
      if (isField) return template.field(this.#selection, text, at);
      const isHelper = words.sees('(') && !template.bound(text);
      if (isHelper && words.take('(')) return template.helper(text, this.#enclosed(')'), at);
      return template.variable(text);
    }
    if (text === '(') return this.#enclosed(')')[0] ?? UNKNOWN;
    if (text === '[') return listed(UNKNOWN, this.#enclosed(']'));
    if (text !== '{') return UNKNOWN;
    const entries = this.#enclosed('}').filter(({ op }) => op === 'named');
    return keyed(
      UNKNOWN,
      entries.map((entry) => [entry.text, entry.operands[0]!]),
    );
  }

  #filter(value: Expr): Expr {
    const { words } = this;
    const { text, at } = words.next();
    const args = words.take('(') ? this.#enclosed(')') : [];
    if (words.peek().isAttached && words.take(':')) args.push(this.#postfixed(false));
    if (text === 'first' || text === 'last') return element(value);
    const result = this.#template.helper(text, [value, ...args], at);
    return PASSING.has(text) ? value : result;
  }

  #postfixed(takesFilters: boolean): Expr {
    const { words } = this;
    const template = this.#template;
    let value = this.#primary();
    for (;;) {
      const { at, isAttached } = words.peek();
      if (words.take('.') || words.take('?.')) {
        const field = words.next();
        value = field.kind === 'name' ? template.field(value, field.text, field.at) : element(value);
      } else if (isAttached && words.take('(')) {
        value = template.invoke(value, this.#enclosed(')'), at);
      } else if (isAttached && words.take('[')) {
        const key = this.#enclosed(']')[0]?.form;
        value = key?.op === 'literal' ? template.field(value, key.text, at) : element(value);
      } else if (takesFilters && words.peek(1).kind === 'name' && words.take('|')) value = this.#filter(value);
      else return value;
    }
  }

  #operand(): Expr {
    const { words } = this;
    let isComputed = false;
    while (words.take('not') || words.take('!') || words.take('-') || words.take('in')) isComputed = true;
    const value = this.#postfixed(true);
    return isComputed ? UNKNOWN : value;
  }
}

/** A loop's variable also says, by its name, what the items are. */
export function itemOf(items: Expr, variable: string): Expr {
  return union([element(items), name(variable, 0)]);
}
