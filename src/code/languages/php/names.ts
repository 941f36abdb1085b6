/** PHP settles every name from its file alone, so the extractor writes them all in full. */
import { type Expr, name, Space, special } from '../../facts/expr.ts';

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

/** The names of one `namespace` block. */
export class NameTable {
  readonly #namespace: string;
  readonly #imports = new Map<string, string>();

  constructor(namespace: string) {
    this.#namespace = namespace;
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
