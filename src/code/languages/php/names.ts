/** PHP settles every name from its file alone, so the extractor writes them all in full. */
import { declared, type Expr, name, Space, special, UNKNOWN } from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';

export const Special = {
  /** A global function or constant, unless the current namespace has the one that comes second. */
  OrGlobal: 'or global',
  /** The class that `instanceof` tested for, and what was known of the value before. */
  Narrowed: 'narrowed',
  /** A variable that a template is given. */
  Given: 'given',
} as const;

/** Classes, functions and constants are published by their full names, each kind apart. */
export function publishedAs(space: Space, fullName: string): { namespace: string; name: string } {
  if (space === Space.Value) return { namespace: '[constants]', name: fullName };
  return { namespace: space === Space.Type ? '[classes]' : '[functions]', name: fullName.toLowerCase() };
}

/** The text of an array's key. That of `X::class` is the class's full name, and a constant stands for itself. */
export function keyText({ op, text, operands, form }: Expr): string | undefined {
  if (op === 'member' && operands[0]!.op === 'name') return `${operands[0]!.text}::${text}`;
  return form?.op === 'literal' || form?.op === 'name' ? form.text : undefined;
}

/** The names of the `namespace` block that is being read. */
export class NameTable {
  #namespace = '';
  readonly #imports = new Map<string, string>();

  enter(namespace: string): void {
    this.#namespace = namespace;
    this.#imports.clear();
  }

  import(space: Space, alias: string, fullName: string): void {
    this.#imports.set(`${space}${alias.toLowerCase()}`, fullName);
  }

  /** The full name of something that is declared in this block. */
  qualify(text: string): string {
    return this.#namespace ? `${this.#namespace}\\${text}` : text;
  }

  resolve(text: string, space: Space): Expr {
    const [first = '', ...rest] = text.split('\\');
    if (first === '') return name(rest.join('\\'), 0, space);
    if (first === 'namespace' && rest.length > 0) return name(this.qualify(rest.join('\\')), 0, space);
    const imported = this.#imports.get(`${rest.length > 0 ? Space.Type : space}${first.toLowerCase()}`);
    if (imported) return name([imported, ...rest].join('\\'), 0, space);
    const own = name(this.qualify(text), 0, space);
    const fallsBack = space !== Space.Type && rest.length === 0 && this.#namespace !== '';
    return fallsBack ? special(Special.OrGlobal, [name(text, 0, space), own]) : own;
  }
}

/** What a `Place` in a PHP file keeps track of. Its variables are bound with their `$`. */
export interface Php {
  readonly names: NameTable;
  /** In a template, the value of each statement by its offset. */
  readonly statements: Map<number, Expr> | undefined;
  readonly isInTrait?: boolean;
  /** An instance of the class that the nearest one extends. */
  readonly parent?: Expr | undefined;
}

/** A class as such: by its name, or as `self`, `static` or `parent`. */
export function classNamed(text: string, { type, self, state }: Place<Php>): Expr {
  const keyword = text.toLowerCase();
  if (keyword === 'self') return type === 0 || state.isInTrait ? self : declared(type);
  if (keyword === 'static' || keyword === '$this') return self;
  return keyword === 'parent' ? (state.parent?.operands[0] ?? UNKNOWN) : state.names.resolve(text, Space.Type);
}
