import { forEachWord, partsOfWord, stem, termsOfWord } from '../../../base/terms.ts';
import { NOUN_ENDINGS, SHORT_FORM_GROUPS, STOP_WORDS, WEAK_WORDS } from './english.ts';
import { WEIGHTS } from '../candidates/weights.ts';

export interface QueryTerm {
  text: string;
  weight: number;
  /** Its place among the question's words, if the question has it as a word or as a part of one. */
  position: number | undefined;
}

/** A long text is searched by its first terms, which bounds the work. */
const MAX_TERMS = 120;
const SENTENCE_END = /[.!?](?=\s+\S)|\n/;

function shortFormsOf(term: string): string[] {
  const start = term.slice(0, 2);
  const groups = SHORT_FORM_GROUPS.filter((group) =>
    group.some((word) => word.startsWith(start) && stem(word) === term),
  );
  return groups.flat().map(stem);
}

/** The terms to search for, each with how much the question insists on it. */
export function queryTermsOf(text: string): QueryTerm[] {
  const terms = new Map<string, QueryTerm>();
  const add = (term: string, weight: number, position?: number): void => {
    const known = terms.get(term);
    if (known) Object.assign(known, { weight: Math.max(known.weight, weight), position: known.position ?? position });
    else if (terms.size < MAX_TERMS) terms.set(term, { text: term, weight, position });
  };

  let position = 0;
  text.split(SENTENCE_END).forEach((sentence, index) => {
    const emphasis = index === 0 ? 1 : WEIGHTS.laterSentence;
    let previous = '';
    forEachWord(sentence, (word) => {
      const lowerCase = word.toLowerCase();
      const parts = partsOfWord(word);
      const own = termsOfWord(word);
      const isCompound = parts.length > 1 && own.length > 0;
      if (previous && !isCompound && !(STOP_WORDS.has(previous) && STOP_WORDS.has(lowerCase))) {
        add(stem(previous + lowerCase), emphasis * WEIGHTS.joinedWords);
        add(stem(lowerCase + previous), emphasis * WEIGHTS.joinedWords);
      }
      previous = isCompound ? '' : lowerCase;
      if (STOP_WORDS.has(lowerCase) || terms.size >= MAX_TERMS) return;

      if (isCompound) add(own.pop()!, emphasis);
      const weight = emphasis * (WEAK_WORDS.has(lowerCase) ? WEIGHTS.weakWord : 1);
      const [noun, verb] = NOUN_ENDINGS.find(([ending]) => lowerCase.endsWith(ending)) ?? [];
      if (noun && verb) add(stem(lowerCase.slice(0, -noun.length) + verb), weight, position);
      for (const term of own) {
        add(term, STOP_WORDS.has(term) ? weight * WEIGHTS.weakWord : weight, position++);
        if (!isCompound)
          for (const other of shortFormsOf(term)) if (other !== term) add(other, weight * WEIGHTS.abbreviation);
      }
    });
  });
  return [...terms.values()];
}
