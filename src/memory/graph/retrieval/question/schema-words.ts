// The labels, relationship types and properties that some words may name.
import { append, groupBy } from '../../../../base/collections.ts';
import { snakeCase } from '../../../../base/inflections.ts';
import type { Usage } from '../../../../cypher/schema.ts';
import { GRAMMAR, isParticiple, PREPOSITIONS, roleOf, rootsOf, verbStem } from './english.ts';
import { piecesOf } from './words.ts';

const IRREGULAR_PLURALS: readonly (readonly [RegExp, string])[] = [
  [/person$/, 'people'],
  [/child$/, 'children'],
  [/man$/, 'men'],
  [/y$/, 'ies'],
  [/fe?$/, 'ves'],
  [/is$/, 'es'],
  [/(?:ex|ix)$/, 'ices'],
  [/(?:um|on)$/, 'a'],
];

/** How some relationship types are worded. */
export interface Verb {
  types: string[];
  /** The one who acts is at the end, as with OWNED_BY, HAS_OWNER and OWNER. */
  isInverse: boolean;
  /** As ASSIGNED_TO is. */
  isParticiple: boolean;
  /** As MEMBER_OF and HAS_OWNER are. */
  isNoun: boolean;
  prepositions: string[];
}

/** A type that was said in so many words: `exactly` with its own verb, `partly` without the rest of its name. */
export interface VerbMatch {
  verb: Verb;
  isExact: boolean;
  isWhole: boolean;
}

function partsOf(name: string): string[] {
  return piecesOf(snakeCase(name));
}

function pluralsOf(name: string): string[] {
  return [`${name}s`, `${name}es`, ...IRREGULAR_PLURALS.map(([ending, plural]) => name.replace(ending, plural))];
}

/** Names by each way to say them. A name's own spelling comes before another's plural. */
function byForm(names: Iterable<string>, spellingsOf: (name: string) => string[]): Map<string, string[]> {
  const exact = new Map<string, string[]>();
  const inflected = new Map<string, string[]>();
  for (const name of names) {
    for (const spelling of new Set(spellingsOf(name))) {
      const forms = [...pluralsOf(spelling), spelling.replace(/s$/, ''), spelling.replace(/ies$/, 'y')];
      append(exact, spelling, name);
      for (const form of new Set(forms)) append(inflected, form, name);
    }
  }
  return new Map([...inflected, ...exact]);
}

function contentOf(name: string): string[] {
  return partsOf(name).filter((part) => !GRAMMAR.has(part));
}

function verbOf(type: string): Verb {
  const parts = partsOf(type);
  const [first = ''] = contentOf(type);
  const isHeld = parts[0] === 'has' || (parts.length === 1 && roleOf(first) === 'doer' && !first.endsWith('s'));
  return {
    types: [type],
    isInverse: isHeld || (parts.at(-1) === 'by' && !first.endsWith('s')),
    isParticiple: isParticiple(first),
    isNoun: isHeld || parts.at(-1) === 'of',
    prepositions: parts.filter((part) => PREPOSITIONS.has(part) && part !== 'by'),
  };
}

function sharesRoot(a: string, b: string): boolean {
  return rootsOf(a).some((root) => rootsOf(b).includes(root));
}

export function hasWord(name: string, word: string): boolean {
  return partsOf(name).includes(word);
}

export class SchemaWords {
  readonly #labels: Map<string, string[]>;
  readonly #initials: Map<string, string[]>;
  readonly #keys: Map<string, string[]>;
  readonly #types: { type: string; content: string[] }[];

  constructor(labels: ReadonlyMap<string, Usage>, types: Iterable<string>) {
    const keys = new Set([...labels.values()].flatMap(({ properties }) => properties.filter((key) => key[0] !== '_')));
    this.#labels = byForm(labels.keys(), (label) => [partsOf(label).join('')]);
    this.#initials = groupBy(labels.keys(), (label) => label.replace(/\P{Lu}/gu, ''));
    this.#keys = byForm(keys, (key) => [partsOf(key).join(''), contentOf(key).join('')]);
    this.#types = Array.from(types, (type) => ({ type, content: contentOf(type) }));
  }

  /** "sensor readings" names `SensorReading`, and "PRs" names `PullRequest`. */
  labels(text: string): string[] {
    const initials = /^(\p{Lu}{2,})s?$/u.exec(text)?.[1];
    return this.#labels.get(piecesOf(text).join('')) ?? this.#initials.get(initials ?? ' ') ?? [];
  }

  keys(text: string): string[] {
    return this.#keys.get(piecesOf(text).join('')) ?? [];
  }

  /** "owns" is akin to the property `owner`. */
  keysAkinTo(word: string): string[] {
    return [...new Set([...this.#keys].flatMap(([form, keys]) => (sharesRoot(form, word) ? keys : [])))];
  }

  /** Types that are worded alike come as one verb, as USES_CACHE and USES_QUEUE do for "uses". */
  verbs(text: string): VerbMatch[] {
    const said = contentOf(text);
    const matches = this.#types.flatMap(({ type, content }): VerbMatch[] => {
      const named = partsOf(type)[0] === 'has' ? content.slice(-said.length) : content.slice(0, said.length);
      if (said.length === 0 || !said.every((word, at) => named[at] && sharesRoot(word, named[at]))) return [];
      const isExact = verbStem(said[0]!) === verbStem(named[0]!);
      return [{ verb: verbOf(type), isExact, isWhole: said.length === content.length }];
    });
    const alike = groupBy(matches, (match) => JSON.stringify({ ...match, verb: { ...match.verb, types: [] } }));
    return Array.from(alike.values(), (group) => ({
      ...group[0]!,
      verb: { ...group[0]!.verb, types: group.flatMap(({ verb }) => verb.types) },
    }));
  }
}
