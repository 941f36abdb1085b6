import { getOrCreate, groupBy, listOfLength, NONE } from '../../base/collections.ts';
import { hashText } from '../../base/hash.ts';
import { type Declaration, type DeclarationKind, Flag, localKeysOf } from '../facts/declaration.ts';
import type { Expr } from '../facts/expr.ts';
import { keyInFile } from './lookup-keys.ts';
import { type Lookup, type Memo, newLookup, type MemoTable } from './memo.ts';
import type { LinkRules } from './rules.ts';
import type { Value } from './value.ts';
import { WatchedDeclaration } from './watched-declaration.ts';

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
  readonly declaration: WatchedDeclaration;
  readonly name: string;
  readonly kind: DeclarationKind;
  readonly isType: boolean;
  readonly isFunction: boolean;
  /** Whether it holds a value, which its `type` describes. */
  readonly isData: boolean;
  /** The question of its name, once the linker has recorded that. */
  lookup: Lookup | undefined = undefined;

  constructor(unit: Unit, index: number, declaration: WatchedDeclaration) {
    this.unit = unit;
    this.index = index;
    this.declaration = declaration;
    const { name, kind, flags } = declaration;
    const isGetter = (flags & Flag.Getter) !== 0;
    this.name = name;
    this.kind = kind;
    this.isType = kind === 'class' || kind === 'interface' || kind === 'type' || kind === 'enum';
    this.isFunction = kind === 'method' ? !isGetter : kind === 'function' || kind === 'component' || kind === 'macro';
    this.isData = kind === 'variable' || kind === 'constant' || kind === 'field' || isGetter;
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
}

/** The first declaration with each key, and for each declaration the next with its key, or 0. */
interface Chains<Key> {
  firsts: Map<Key, number>;
  next: number[];
}

function chainsOf<Key>(declarations: readonly Declaration[], keyOf: (declaration: Declaration) => Key): Chains<Key> {
  const [firsts, next] = [new Map<Key, number>(), listOfLength<number>(declarations.length)];
  for (let index = declarations.length - 1; index > 0; index--) {
    const key = keyOf(declarations[index]!);
    next[index] = firsts.get(key) ?? 0;
    firsts.set(key, index);
  }
  return { firsts, next };
}

const nameOf = ({ name }: Declaration): string => name;
const parentOf = ({ parent }: Declaration): number => parent;

const MAX_SEARCHED = 24;

/** One file's surface, opened for lookups. Rules read it through `Linker`, which records what they asked for. */
export class Unit {
  /** Empty for a language's built-ins. */
  readonly path: string;
  readonly family: string;
  readonly rules: LinkRules;
  readonly declarations: readonly WatchedDeclaration[];
  readonly memo: Memo;
  /** The values of the expressions that rules made up. One that was decoded holds its own. */
  readonly values: MemoTable<Expr, Value> = new Map();
  readonly isBuiltin: boolean;
  readonly #entities: (Entity | undefined)[];
  readonly #lookups = new Map<string, Lookup>();
  #byName: Chains<string> | undefined;
  #byParent: Chains<number> | undefined;
  /** For a name that many declarations have, those in each parent. */
  #crowded: Map<string, Map<number, Entity[]>> | undefined;
  #localKeys: string[] | undefined;
  #pathHash: number | undefined;

  constructor({ path, family, rules, declarations }: Surface, memo: Memo) {
    this.path = path;
    this.family = family;
    this.rules = rules;
    this.declarations = declarations.map((declaration) => new WatchedDeclaration(declaration, this));
    this.memo = memo;
    this.isBuiltin = path === '';
    this.#entities = listOfLength(declarations.length);
  }

  get localKeys(): readonly string[] {
    return (this.#localKeys ??= localKeysOf(this.declarations).map(({ text }) => text));
  }

  entity(index: number): Entity {
    return (this.#entities[index] ??= new Entity(this, index, this.declarations[index]!));
  }

  /** The declarations with this name: those directly in `parent`, or all of them. */
  named(name: string, parent?: number): readonly Entity[] {
    const { firsts, next } = (this.#byName ??= chainsOf(this.declarations, nameOf));
    let found: Entity[] | undefined;
    for (let [index, steps] = [firsts.get(name) ?? 0, 0]; index !== 0; index = next[index]!) {
      if (parent !== undefined && ++steps > MAX_SEARCHED) return this.#amongMany(name, parent);
      if (parent !== undefined && this.declarations[index]!.parent !== parent) continue;
      if (found) found.push(this.entity(index));
      else found = [this.entity(index)];
    }
    return found ?? NONE;
  }

  childrenOf(parent: number): Entity[] {
    const { firsts, next } = (this.#byParent ??= chainsOf(this.declarations, parentOf));
    const children: Entity[] = [];
    for (let index = firsts.get(parent) ?? 0; index !== 0; index = next[index]!) children.push(this.entity(index));
    return children;
  }

  lookupOf(name: string): Lookup {
    let lookup = this.#lookups.get(name);
    if (lookup) return lookup;
    lookup = newLookup(keyInFile((this.#pathHash ??= hashText(this.path)), name), this.path);
    this.#lookups.set(name, lookup);
    return lookup;
  }

  #amongMany(name: string, parent: number): readonly Entity[] {
    const byParent = getOrCreate((this.#crowded ??= new Map()), name, () =>
      groupBy(this.named(name), ({ declaration }) => declaration.parent),
    );
    return byParent.get(parent) ?? NONE;
  }
}
