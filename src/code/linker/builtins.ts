import type { Declaration, Parameter } from '../facts/declaration.ts';
import {
  builtin,
  type Expr,
  intersection,
  named,
  record,
  self,
  signature,
  tuple,
  typeParameter,
  UNKNOWN,
} from '../facts/expr.ts';
import { FactsBuilder } from '../facts/facts-builder.ts';

/**
 * What a language's standard library does with the project's types: enough to follow a value through a list, a promise
 * or an optional. Each key declares types, and its strings declare their members; the key `''` holds free functions.
 *
 *     'List|Set<T>: Iterable<T>': ['[element]|[index]: T', 'map<U>((T) => U): List<U>', 'pairs(): List<[int, T]>']
 *
 * `|` separates names that share a declaration. A type is `Name<Args>`, `Self`, `(A, B) => R`, a tuple `[A, B]`, a record
 * `{ key: A }`, `A & B`, or `?` for one that doesn't matter. Parameters are optional. A member that isn't listed is known
 * to be external.
 */
export type BuiltinTable = Readonly<Record<string, readonly string[]>>;

const TOKEN = /\[(?:element|index|unwrap|deref|call)\]|[\w$!@./-]+\??|=>|\S/g;

/** Reads one entry of the table. */
class EntryParser {
  readonly #entry: string;
  readonly #tokens: string[];
  #variables: ReadonlyMap<string, Expr>;
  #at = 0;

  constructor(entry: string, variables: ReadonlyMap<string, Expr>) {
    this.#entry = entry;
    this.#tokens = entry.match(TOKEN) ?? [];
    this.#variables = variables;
  }

  /** Reads the rest once for each of the entry's names, since type parameters belong to one declaration. */
  forEachName(declare: (name: string, rest: EntryParser) => void): void {
    const names = this.#separated('|', () => this.#next());
    const [start, variables] = [this.#at, this.#variables];
    for (const name of names) {
      this.#at = start;
      this.#variables = variables;
      declare(name, this);
      if (this.#at < this.#tokens.length) this.#fail('its end');
    }
  }

  get variables(): ReadonlyMap<string, Expr> {
    return this.#variables;
  }

  accept(token: string): boolean {
    if (this.#tokens[this.#at] !== token) return false;
    this.#at++;
    return true;
  }

  typeParameters(owner: number): Expr[] {
    if (!this.accept('<')) return [];
    const names = this.#until('>', () => this.#next());
    const own = names.map((name, position) => [name, typeParameter(owner, position)] as const);
    this.#variables = new Map([...this.#variables, ...own]);
    return names.map(() => UNKNOWN);
  }

  parameters(): Parameter[] {
    return this.#until(')', () => ({ name: '', type: this.type(), arity: 'optional' }));
  }

  types(): Expr[] {
    return this.#separated(',', () => this.type());
  }

  type(): Expr {
    return intersection(this.#separated('&', () => this.#singleType()));
  }

  #field(): Expr {
    const key = this.#next();
    this.#expect(':');
    return named(key, this.type());
  }

  #singleType(): Expr {
    const token = this.#next();
    if (token === '?') return UNKNOWN;
    if (token === '{') return record(this.#until('}', () => this.#field()));
    if (token === '[') return tuple(this.#until(']', () => this.type()));
    if (token === '(') {
      const parameters = this.#until(')', () => this.type());
      this.#expect('=>');
      return signature(parameters, this.type());
    }
    return this.#variables.get(token) ?? builtin(token, this.accept('<') ? this.#until('>', () => this.type()) : []);
  }

  #separated<Item>(separator: string, read: () => Item): Item[] {
    const items = [read()];
    while (this.accept(separator)) items.push(read());
    return items;
  }

  #until<Item>(closer: string, read: () => Item): Item[] {
    if (this.accept(closer)) return [];
    const items = this.#separated(',', read);
    this.#expect(closer);
    return items;
  }

  #next(): string {
    return this.#tokens[this.#at++] ?? this.#fail('more');
  }

  #expect(token: string): void {
    if (!this.accept(token)) this.#fail(`"${token}"`);
  }

  #fail(wanted: string): never {
    throw new Error(`Expected ${wanted} in the built-in "${this.#entry}".`);
  }
}

function declareMember(facts: FactsBuilder, parent: number, entry: string, variables: ReadonlyMap<string, Expr>): void {
  new EntryParser(entry, variables).forEachName((name, parser) => {
    const typeParameters = parser.typeParameters(facts.declarations.length);
    const parameters = parser.accept('(') ? parser.parameters() : undefined;
    const type = parser.accept(':') ? parser.type() : UNKNOWN;
    const functionKind = parent === 0 ? 'function' : 'method';
    const kind = parameters ? functionKind : 'field';
    facts.declare({ name, kind, parent, typeParameters, parameters, type, startLine: 0, endLine: 0 });
  });
}

export function declareBuiltins(table: BuiltinTable): Declaration[] {
  const facts = new FactsBuilder(0);
  for (const [heading, members] of Object.entries(table)) {
    if (heading === '') {
      for (const entry of members) declareMember(facts, 0, entry, new Map());
      continue;
    }
    new EntryParser(heading, new Map()).forEachName((name, parser) => {
      const typeParameters = parser.typeParameters(facts.declarations.length);
      const bases = parser.accept(':') ? parser.types() : [];
      const owner = facts.declare({ name, kind: 'class', parent: 0, typeParameters, bases, startLine: 0, endLine: 0 });
      const variables = new Map([...parser.variables, ['Self', self(owner)]]);
      for (const entry of members) declareMember(facts, owner, entry, variables);
    });
  }
  return facts.declarations;
}
