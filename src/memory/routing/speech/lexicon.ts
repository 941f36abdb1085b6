import { groupBy } from '../../../base/collections.ts';
import { snakeCase } from '../../../base/inflections.ts';
import { formOf, Lookalikes, type Form } from './likeness.ts';
import { LONGEST_WINDOW } from './slots.ts';
import { joinedKey, wordsOf, type Word } from './words.ts';

/** One letter or one Han character says too little. */
const SHORTEST_PART = 2;

export type AliasKind = 'confirmed' | 'hint';

/** Something that a project is called. */
export interface Name {
  projectId: string;
  /** The key of the project's machine. */
  machine: string;
  key: string;
  text: string;
  kind: 'title' | AliasKind;
}

function hasRun(text: string, key: string): boolean {
  const words = wordsOf(snakeCase(text));
  return words.some((_, start) => words.some((__, last) => joinedKey(words.slice(start, last + 1)) === key));
}

/** Names by their keys, and by their likeness when that is first asked for. */
export class Lexicon {
  readonly #names: readonly Name[];
  readonly #byKey: Map<string, Name[]>;
  /** One search of this rules out most words. */
  readonly #allKeys: string;
  #lookalikes: Lookalikes<{ name: Name; form: Form }> | undefined;

  constructor(names: readonly Name[]) {
    this.#names = names;
    this.#byKey = groupBy(names, ({ key }) => key);
    this.#allKeys = [...this.#byKey.keys()].join(' ');
  }

  readonly lengthAt = (words: readonly Word[], at: number): number => {
    let [key, longest] = ['', 0];
    for (let length = 1; length <= LONGEST_WINDOW && at + length <= words.length; length++) {
      key += words[at + length - 1]!.key;
      if (this.#byKey.has(key)) longest = length;
    }
    return longest;
  };

  equalTo(key: string): readonly Name[] {
    return this.#byKey.get(key) ?? [];
  }

  /** The titles of which this is one or more whole words, as billing is of `billing-service` and `BillingService`. */
  titlesWith(key: string): Name[] {
    if (key.length < SHORTEST_PART || !this.#allKeys.includes(key)) return [];
    return this.#names.filter((name) => name.kind === 'title' && name.key.includes(key) && hasRun(name.text, key));
  }

  like(key: string, floor: number): { name: Name; score: number }[] {
    this.#lookalikes ??= new Lookalikes(this.#names.map((name) => ({ name, form: formOf(name.key) })));
    return this.#lookalikes.of(formOf(key), floor).map(({ item, score }) => ({ name: item.name, score }));
  }
}
