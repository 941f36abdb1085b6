// The stored values that a question's words may name. They are found through the index of terms, never by a scan.
import { checkpoint } from '../../../../base/checkpoint.ts';
import { getOrCreate } from '../../../../base/collections.ts';
import { singular, snakeCase } from '../../../../base/inflections.ts';
import { ID } from '../../store/content.ts';
import { keyOf } from '../../store/keys.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import type { Posting } from '../../store/state.ts';
import { termsOfText } from '../../store/text-terms.ts';
import { piecesOf } from './words.ts';

/** So many of the nodes that hold a word are looked into. */
const INSPECTED = 200;
/** A value that this many of them have is a category, such as a status, and the rest need not be read. */
const CATEGORY = 20;
const LONGEST_VALUE = 200;
const NAME_KEY = /(?:^|_)(?:user|host|file|nick|sur)?name$/;
const IDENTIFYING_KEY = /^(?:id|key|title|slug|handle|login|code|email|path|url|alias(?:es)?)$/;
const PROSE_KEY = /(?:^|_)(?:text|notes?|description|summary|body|content|comments?|message|details?|observations)$/;

/** One property of one node. */
export interface Holding {
  node: number;
  labels: readonly string[];
  key: string;
  spelling: string;
  isInList: boolean;
}

export interface StoredValue {
  /** Some or all of the places where it stands. */
  holdings: Holding[];
  /** It picks out a thing, where a status describes one. */
  isName: boolean;
  /** A search for these words finds all its nodes, among about `reach` in all. */
  words: string[];
  reach: number;
  /** Whether nodes that were not looked into may hold it too. */
  isSampled: boolean;
}

function isNameKey(key: string): boolean {
  return NAME_KEY.test(snakeCase(key));
}

function isIdentifying({ key }: Holding): boolean {
  return isNameKey(key) || IDENTIFYING_KEY.test(key.toLowerCase());
}

export class StoredValues {
  readonly #snapshot: Snapshot;
  readonly #mayBeName: (text: string) => boolean;
  readonly #inspected = new Set<number>();
  readonly #byText = new Map<string, Holding[]>();
  /** Names of two or three words, by the first and by the last. */
  readonly #byPart = new Map<string, Holding[]>();
  readonly #firstPostings = new Map<string, Posting[]>();
  readonly #allPostings = new Map<string, Posting[]>();

  /** Only for a text that `mayBeName` are all the postings of common words read. */
  constructor(snapshot: Snapshot, mayBeName: (text: string) => boolean) {
    this.#snapshot = snapshot;
    this.#mayBeName = mayBeName;
  }

  /** The values that equal a text, but for case, accents and punctuation: as a name, as another property, or both. */
  equalTo(text: string): StoredValue[] {
    return this.#find(text, this.#byText);
  }

  /** "provinces" says the type `Province`. A name has no plural. */
  singularOf(text: string): StoredValue[] {
    const one = singular(text.toLowerCase());
    return one === text.toLowerCase() ? [] : this.equalTo(one).filter(({ isName }) => !isName);
  }

  /** "Ann" says the name `Ann Lee`. */
  namesWith(word: string): StoredValue[] {
    return this.#find(word, this.#byPart);
  }

  #find(text: string, known: ReadonlyMap<string, Holding[]>): StoredValue[] {
    const pieces = piecesOf(text);
    const terms = pieces.flatMap((word) => termsOfText(word).map((term) => ({ word, term, first: this.#first(term) })));
    const [rarest] = terms.toSorted((a, b) => a.first.length - b.first.length);
    if (!rarest?.first.length) return [];
    const holdings = (): Holding[] => known.get(pieces.join(' ')) ?? [];
    const isSampled = rarest.first.length > INSPECTED;
    for (const [node] of rarest.first) this.#inspect(node);
    if (isSampled) for (const node of this.#snapshot.keyed(keyOf(ID, text))) this.#inspect(node);
    if (isSampled && holdings().length < CATEGORY && this.#mayBeName(text))
      this.#inspectShortest(terms.map(({ term }) => term));
    const reach = isSampled ? (this.#allPostings.get(rarest.term)?.length ?? Infinity) : rarest.first.length;
    return [true, false].flatMap((isName) => {
      const ofKind = holdings().filter((holding) => isIdentifying(holding) === isName);
      return ofKind.length > 0 ? { holdings: ofKind, isName, words: [rarest.word], reach, isSampled } : [];
    });
  }

  #first(term: string): Posting[] {
    return getOrCreate(this.#firstPostings, term, () => this.#snapshot.postings(term, INSPECTED + 1));
  }

  /** Of the nodes that hold all these common terms, one that is named by them says little else. */
  #inspectShortest(terms: readonly string[]): void {
    const lists = terms.map((term) => getOrCreate(this.#allPostings, term, () => this.#snapshot.postings(term)));
    const common = lists.reduce((kept, list) => {
      const nodes = new Set(list.map(([node]) => node));
      return kept.filter(([node]) => nodes.has(node));
    });
    for (const [node] of common.toSorted((a, b) => a[2] - b[2]).slice(0, INSPECTED)) this.#inspect(node);
  }

  #inspect(node: number): void {
    if (this.#inspected.has(node)) return;
    this.#inspected.add(node);
    checkpoint();
    const { labels, properties } = this.#snapshot.node(node)!;
    for (const [key, value] of properties) {
      if (key.startsWith('_') || PROSE_KEY.test(snakeCase(key))) continue;
      const isInList = Array.isArray(value);
      for (const spelling of isInList ? value : [value]) {
        if (typeof spelling !== 'string' || spelling.length > LONGEST_VALUE) continue;
        const holding = { node, labels, key, spelling, isInList };
        const pieces = piecesOf(spelling);
        getOrCreate(this.#byText, pieces.join(' '), () => []).push(holding);
        if (!isNameKey(key) || pieces.length < 2 || pieces.length > 3) continue;
        for (const part of [pieces[0]!, pieces.at(-1)!]) getOrCreate(this.#byPart, part, () => []).push(holding);
      }
    }
  }
}
