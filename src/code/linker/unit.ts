import { append, NONE } from '../../base/collections.ts';
import { type Declaration, type DeclarationKind, Flag, localKeysOf } from '../facts/declaration.ts';
import type { Expr } from '../facts/expr.ts';
import { declarationKey } from './lookup-keys.ts';
import { type Lookup, newLookup, type MemoTable } from './memo.ts';
import type { LinkRules } from './rules.ts';
import type { Value } from './value.ts';

export interface Surface {
  path: string;
  family: string;
  rules: LinkRules;
  declarations: readonly Declaration[];
}

/** A declaration in its file. While one linker lives, each declaration has one entity, so `===` compares them. */
export class Entity {
  readonly unit: Unit;
  readonly index: number;
  readonly declaration: Declaration;

  constructor(unit: Unit, index: number, declaration: Declaration) {
    this.unit = unit;
    this.index = index;
    this.declaration = declaration;
  }

  get name(): string {
    return this.declaration.name;
  }

  get kind(): DeclarationKind {
    return this.declaration.kind;
  }

  get parent(): Entity | undefined {
    return this.index === 0 ? undefined : this.unit.entity(this.declaration.parent);
  }

  /** Unique in the project, and unchanged by edits elsewhere in the file. */
  get key(): string {
    return `${this.unit.path}#${this.unit.localKeys[this.index]}`;
  }

  has(flag: number): boolean {
    return (this.declaration.flags & flag) !== 0;
  }

  get isType(): boolean {
    const { kind } = this.declaration;
    return kind === 'class' || kind === 'interface' || kind === 'type' || kind === 'enum';
  }

  get isFunction(): boolean {
    const { kind } = this.declaration;
    return kind === 'method' ? !this.has(Flag.Getter) : kind === 'function' || kind === 'component' || kind === 'macro';
  }

  /** Whether it holds a value, which its `type` describes. */
  get isData(): boolean {
    const { kind } = this.declaration;
    return kind === 'variable' || kind === 'constant' || kind === 'field' || this.has(Flag.Getter);
  }
}

/** One file's surface, opened for lookups. Rules read it through `Linker`, which records what they asked for. */
export class Unit {
  /** Empty for a language's built-ins. */
  readonly path: string;
  readonly family: string;
  readonly rules: LinkRules;
  readonly declarations: readonly Declaration[];
  readonly values: MemoTable<Expr, Value> = new Map();
  readonly #entities: (Entity | undefined)[];
  readonly #lookups = new Map<string, Lookup>();
  #indexesByName: Map<string, number[]> | undefined;
  #localKeys: string[] | undefined;

  constructor({ path, family, rules, declarations }: Surface) {
    this.path = path;
    this.family = family;
    this.rules = rules;
    this.declarations = declarations;
    this.#entities = declarations.map(() => undefined);
  }

  get isBuiltin(): boolean {
    return this.path === '';
  }

  get localKeys(): readonly string[] {
    return (this.#localKeys ??= localKeysOf(this.declarations).map(({ text }) => text));
  }

  entity(index: number): Entity {
    return (this.#entities[index] ??= new Entity(this, index, this.declarations[index]!));
  }

  /** The declarations with this name: those directly in `parent`, or all of them. */
  named(name: string, parent?: number): readonly Entity[] {
    const indexes = (this.#indexesByName ??= this.#indexNames()).get(name);
    if (!indexes) return NONE;
    const found: Entity[] = [];
    for (const index of indexes) {
      if (parent === undefined || this.declarations[index]!.parent === parent) found.push(this.entity(index));
    }
    return found;
  }

  lookupOf(name: string): Lookup {
    let lookup = this.#lookups.get(name);
    if (!lookup) this.#lookups.set(name, (lookup = newLookup(declarationKey(this.path, name), this.path)));
    return lookup;
  }

  #indexNames(): Map<string, number[]> {
    const indexes = new Map<string, number[]>();
    for (let index = 1; index < this.declarations.length; index++) {
      append(indexes, this.declarations[index]!.name, index);
    }
    return indexes;
  }
}
