import type { MergingFormat } from './project-file.ts';
import { isTextList, recordsIn } from './stored-file.ts';

/** A word that people ask with, in any language, and the words that the code has for it. */
export interface Synonym {
  cn_term: string;
  en_terms: string[];
}

export interface Expansion {
  /** The query, with each synonym's words after its term. */
  text: string;
  /** The terms that were found, as the query spells them. */
  found: string[];
}

/** In these scripts nothing marks where a word ends. */
const UNSPACED = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/;
const WORD_CHARACTER = /[\p{L}\d_]/u;
/** A quotation, a folder to search in and a path mean exactly what they say. */
const LITERAL = /"[^"\n]+"|“[^”\n]+”|(?<!\S)in:\S+|(?<![\w./-])[\w./-]*(?:\/|\w\.)\w[\w./-]*/g;

/** Lower case, where that keeps the length, so that positions hold for the original. */
function fold(text: string): string {
  const lowerCase = text.toLowerCase();
  return lowerCase.length === text.length ? lowerCase : text;
}

export function isSameTerm(a: string, b: string): boolean {
  return fold(a) === fold(b);
}

function joinsWord(edge: string, neighbour: string | undefined): boolean {
  return neighbour !== undefined && WORD_CHARACTER.test(neighbour) && !UNSPACED.test(edge + neighbour);
}

/** Where `term` ends if it stands at `at` as a word of its own, perhaps in the plural. */
function endOf(term: string, text: string, at: number): number | undefined {
  if (!text.startsWith(term, at) || joinsWord(term[0]!, text[at - 1])) return undefined;
  const end = at + term.length;
  const ending = ['', 's', 'es'].find(
    (suffix) => text.startsWith(suffix, end) && !joinsWord(term.at(-1)!, text[end + suffix.length]),
  );
  return ending === undefined ? undefined : end + ending.length;
}

/**
 * The longest term wins, and what was put in is not expanded again. `builtIn` terms are translated later, so here
 * they only keep a shorter term from being found inside them.
 */
export function expandSynonyms(query: string, synonyms: readonly Synonym[], builtIn: Iterable<string>): Expansion {
  const searched = fold(query).replace(LITERAL, (literal) => ' '.repeat(literal.length));
  const present = synonyms.filter(({ cn_term }) => searched.includes(fold(cn_term)));
  if (present.length === 0) return { text: query, found: [] };
  const terms = [...present.map(({ cn_term }) => fold(cn_term)), ...builtIn]
    .filter((term) => searched.includes(term))
    .toSorted((a, b) => b.length - a.length);

  const expansion: Expansion = { text: '', found: [] };
  for (let at = 0; at < query.length;) {
    const term = terms.find((candidate) => endOf(candidate, searched, at) !== undefined);
    const end = term === undefined ? at + 1 : endOf(term, searched, at)!;
    const words = present.flatMap(({ cn_term, en_terms }) => (term && fold(cn_term) === term ? en_terms : []));
    expansion.text += query.slice(at, end);
    if (words.length > 0) {
      expansion.text += ` ${words.join(' ')} `;
      expansion.found.push(query.slice(at, end));
    }
    at = end;
  }
  return expansion;
}

/** It is the same list if that has all the words. */
export function withSynonym(synonyms: readonly Synonym[], { cn_term, en_terms }: Synonym): readonly Synonym[] {
  const known = synonyms.find((synonym) => isSameTerm(synonym.cn_term, cn_term));
  if (!known) return [...synonyms, { cn_term, en_terms }];
  const added = en_terms.filter((word) => !known.en_terms.includes(word));
  const extended = { ...known, en_terms: [...known.en_terms, ...added] };
  return added.length > 0 ? synonyms.map((synonym) => (synonym === known ? extended : synonym)) : synonyms;
}

export const SYNONYMS_FORMAT: MergingFormat<readonly Synonym[]> = {
  field: 'synonyms',
  empty: [],
  merge: (first, second) => second.reduce(withSynonym, first),
  parse: (value) =>
    recordsIn(value).map(({ cn_term, en_terms }, at) => {
      if (typeof cn_term === 'string' && cn_term !== '' && isTextList(en_terms)) return { cn_term, en_terms };
      throw new Error(`synonym ${at + 1} is not {cn_term, en_terms}`);
    }),
};
