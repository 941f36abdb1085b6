import { type Declaration, type LocalKey, qualify } from '../facts/declaration.ts';
import { completeDeclaration, type NewDeclaration } from '../facts/facts-builder.ts';
import { Entity, type Unit } from './unit.ts';
import { WatchedDeclaration } from './watched-declaration.ts';

/** No file has this many declarations. */
export const FIRST_DERIVED: number = 2 ** 19;

/** A symbol that only linking can tell of, such as the table of a class. No other file can name it. */
export class DerivedEntity extends Entity {
  readonly localKey: LocalKey;
  readonly #parent: Entity;

  constructor(parent: Entity, index: number, declaration: Declaration, localKey: LocalKey) {
    super(parent.unit, index, new WatchedDeclaration(declaration, parent.unit));
    this.#parent = parent;
    this.localKey = localKey;
  }

  override get parent(): Entity {
    return this.#parent;
  }

  override get key(): string {
    return `${this.unit.path}#${this.localKey.text}`;
  }
}

/** The symbols that are derived while one file is linked. */
export class DerivedSymbols {
  readonly all: DerivedEntity[] = [];
  readonly #unit: Unit;
  /** The last ordinal that a name of a kind was given. */
  readonly #ordinals = new Map<string, number>();
  #takenKeys: Set<string> | undefined;

  constructor(unit: Unit) {
    this.#unit = unit;
  }

  /** It lies in the file, or in another derived symbol. It never takes the key of a declaration. */
  add(given: Omit<NewDeclaration, 'parent'>, within?: DerivedEntity): DerivedEntity {
    const taken = (this.#takenKeys ??= new Set(this.#unit.localKeys));
    const qualifier = within ? qualify(within.localKey.qualifier, within.name) : '';
    const stem = qualify(qualifier, given.name);
    const marked = `${stem}(${given.kind})`;
    let [suffix, ordinal] = ['', this.#ordinals.get(marked) ?? 0];
    while (taken.has(stem + suffix)) suffix = `(${given.kind})${++ordinal > 1 ? `~${ordinal}` : ''}`;
    this.#ordinals.set(marked, ordinal);
    taken.add(stem + suffix);
    const parent = within ?? this.#unit.entity(0);
    const declaration = completeDeclaration({ ...given, parent: parent.index });
    const localKey = { qualifier, suffix, text: stem + suffix };
    this.all.push(new DerivedEntity(parent, FIRST_DERIVED + this.all.length, declaration, localKey));
    return this.all.at(-1)!;
  }
}
