/** The type language of PHPDoc, as PHPStan and Psalm read it. */
import { builtin, type Expr, intersection, signature, tuple, union, UNKNOWN } from '../../facts/expr.ts';
import { type Context, instanceNamed } from './context.ts';

const TOKEN = /\s*(\[\]|\.\.\.|::|[\w\\$-]+|'[^']*'|"[^"]*"|\S)/y;
const MAX_NESTING = 12;
const ARRAY = /^(?:non-empty-)?(?:array|list)$|^iterable$/;
const SCALAR = /^(?:int|integer|float|double|bool|boolean|true|false|string|resource|scalar|numeric)$|-|^['"\d]/;
const UNTYPED = /^(?:mixed|object|null|void|never|callable)$/;
/** The last type argument of these is that of their items. */
const COLLECTION = /(?:Collection|Iterator|IteratorAggregate|Generator|Traversable|ArrayAccess|ArrayObject)$/;

export const arrayOf = (item: Expr): Expr => builtin('array', [item]);

/** A type that is a keyword, in code or in a comment. Those that say nothing of the value give `UNKNOWN`. */
export function keywordType(text: string): Expr | undefined {
  if (UNTYPED.test(text)) return UNKNOWN;
  if (ARRAY.test(text)) return arrayOf(UNKNOWN);
  return SCALAR.test(text) ? builtin('scalar') : undefined;
}

/** Reads one type from the start of a tag's text. What it can't make out is `UNKNOWN`. */
export class DocTypeReader {
  readonly #context: Context;
  readonly #text: string;
  readonly #line: number;
  #at = 0;
  #nesting = 0;

  constructor(context: Context, text: string, line: number) {
    this.#context = context;
    this.#text = text;
    this.#line = line;
  }

  get rest(): string {
    return this.#text.slice(this.#at);
  }

  type(): Expr {
    if (this.#nesting > MAX_NESTING) return UNKNOWN;
    this.#nesting++;
    const options = [this.#intersection()];
    while (this.#accept('|')) options.push(this.#intersection());
    this.#nesting--;
    return union(options);
  }

  #intersection(): Expr {
    const parts = [this.#array()];
    // `&$name` is a parameter that is passed by reference.
    while (!/^\s*&\s*[$.]/.test(this.rest) && this.#accept('&')) parts.push(this.#array());
    return intersection(parts);
  }

  #array(): Expr {
    this.#accept('?');
    let type = this.#primary();
    for (let rank = 0; rank < MAX_NESTING && this.#accept('[]'); rank++) type = arrayOf(type);
    return type;
  }

  #primary(): Expr {
    const word = this.#next();
    if (word === '(') return this.#list(')')[0] ?? UNKNOWN;
    if (!/^[\w\\'"]|^\$this$/.test(word)) return UNKNOWN;
    if (this.#accept('::')) {
      this.#next();
      this.#accept('*');
      return UNKNOWN;
    }
    if (this.#acceptAdjacent('{')) return tuple(this.#list('}'));
    if (this.#acceptAdjacent('(')) return signature(this.#list(')'), this.#accept(':') ? this.type() : UNKNOWN);
    return this.#named(word, this.#acceptAdjacent('<') ? this.#list('>') : []);
  }

  #named(word: string, args: readonly Expr[]): Expr {
    const item = args.at(word.endsWith('Generator') && args.length > 2 ? 1 : -1);
    if (word === 'class-string' && item) return builtin('class-string', [item]);
    if (ARRAY.test(word) && item) return arrayOf(item);
    const simple = this.#context.templates.lookup(word) ?? keywordType(word);
    if (simple) return simple;
    const type = instanceNamed(this.#context, word, this.#line, args);
    return item && COLLECTION.test(word) ? intersection([type, builtin('collection', [item])]) : type;
  }

  /** The types up to `closer`, without the keys of a shape or the names of a callable's parameters. */
  #list(closer: string): Expr[] {
    const types: Expr[] = [];
    for (let token = ','; token !== closer && token !== ''; token = this.#next()) {
      if (token !== ',' || this.rest.trimStart().startsWith(closer)) continue;
      this.#at += /^\s*[\w'"-]+\??:(?!:)/.exec(this.rest)?.[0].length ?? 0;
      types.push(this.type());
    }
    return types;
  }

  #next(): string {
    TOKEN.lastIndex = this.#at;
    const token = TOKEN.exec(this.#text)?.[1];
    if (token) this.#at = TOKEN.lastIndex;
    return token ?? '';
  }

  #accept(token: string): boolean {
    const start = this.#at;
    if (this.#next() === token) return true;
    this.#at = start;
    return false;
  }

  /** After a space, a bracket starts the tag's description. */
  #acceptAdjacent(token: string): boolean {
    return this.#text[this.#at] === token && this.#accept(token);
  }
}
