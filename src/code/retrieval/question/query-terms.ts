import { forEachWord, partsOfWord, stem, termsOfWord } from '../../../base/terms.ts';
import { otherFormsOf, STOP_WORDS, WEAK_WORDS } from './english.ts';
import { associatesOf, isEveryday, nearWordsOf, shortFormsOf } from './thesaurus.ts';

export interface QueryTerm {
  text: string;
  weight: number;
  /** Its place among the question's words, if the question has it as a word or as a part of one. */
  position: number | undefined;
  /** The question's own terms that it spells or stands for. */
  stands: string[];
  /** It only means something like them. */
  isLoose: boolean;
  /** The word that gave it, as it was written. */
  word: string;
  /** Whether it is in the first sentence. */
  isInTitle: boolean;
}

/** How much each kind of term counts in the search for candidates. */
const Weight = {
  LaterSentence: 0.5,
  LaterInQuestion: 0.85,
  Joined: 0.35,
  ShortForm: 0.3,
  NearWord: 0.2,
  Associate: 0.15,
  Weak: 0.5,
  Everyday: 0.7,
  Repeat: 0.12,
} as const;

/** A long text is searched by its weightiest terms, which bounds the work. */
const MAX_TERMS = 300;
/** Only this many words are joined with their neighbours and given other wordings. */
const MAX_WIDENED_WORDS = 60;
const MIN_CLIPPED_LENGTH = 9;

const SENTENCE_END = /[.!?](?=\s+\S)|\n/;

/** In a question these are what the application does, and in a description of a change, what its author did. */
const ACTIONS = /^(?:add|remov|updat|chang|new|allow|prevent)/;

function weightOfWord(lowerCase: string, isQuestion: boolean): number {
  if (isQuestion && ACTIONS.test(lowerCase)) return Weight.Everyday;
  if (WEAK_WORDS.has(lowerCase)) return Weight.Weak;
  return isEveryday(stem(lowerCase)) ? Weight.Everyday : 1;
}

/** Code clips long words, as in `prereq` and `notif`. */
function clippingsOf(word: string): string[] {
  if (word.length < MIN_CLIPPED_LENGTH || isEveryday(stem(word))) return [];
  return [5, 6, 7]
    .map((length) => word.slice(0, length))
    .filter((start) => /[^aeiou]$/.test(start))
    .map(stem);
}

/** The terms to search for, each with how much the question insists on it. */
export function queryTermsOf(text: string, isQuestion: boolean): QueryTerm[] {
  const terms = new Map<string, QueryTerm>();
  const later = isQuestion ? Weight.LaterInQuestion : Weight.LaterSentence;
  let [position, count] = [0, 0];
  text.split(SENTENCE_END).forEach((sentence, index) => {
    const emphasis = index === 0 ? 1 : later;
    let previous = '';
    forEachWord(sentence, (word) => {
      const add = (term: string, weight: number, stands: string[], at?: number, isLoose = false): void => {
        const known = terms.get(term);
        if (!known || (known.position === undefined && at !== undefined)) {
          terms.set(term, { text: term, weight, position: at, stands, isLoose, word, isInTitle: index === 0 });
        } else if (!isLoose) {
          const repeated = count > MAX_WIDENED_WORDS ? Math.min(1, known.weight + Weight.Repeat * weight) : 0;
          known.weight = Math.max(known.weight, weight, repeated);
        }
      };
      const lowerCase = word.toLowerCase();
      const own = termsOfWord(word);
      const isCompound = partsOfWord(word).length > 1 && own.length > 0;
      const isWidened = count++ < MAX_WIDENED_WORDS;
      if (isWidened && previous && !isCompound && !(STOP_WORDS.has(previous) && STOP_WORDS.has(lowerCase))) {
        const both = [stem(previous), stem(lowerCase)];
        add(stem(previous + lowerCase), emphasis * Weight.Joined, both);
        add(stem(lowerCase + previous), emphasis * Weight.Joined, both);
        for (const other of isQuestion ? associatesOf(both[1]!, both[0]) : [])
          add(other, emphasis * Weight.NearWord, both, undefined, true);
        // `logged in` and `signing up`.
        if (STOP_WORDS.has(lowerCase)) add(stem(stem(previous) + lowerCase), emphasis * Weight.Joined, both);
      }
      previous = isCompound ? '' : lowerCase;
      if (STOP_WORDS.has(lowerCase)) return;

      if (isCompound) add(own.pop()!, emphasis, own);
      const weight = emphasis * (isCompound ? 1 : weightOfWord(lowerCase, isQuestion));
      for (const term of own) {
        add(term, STOP_WORDS.has(term) ? weight * Weight.Weak : weight, [term], position++);
        if (isCompound || !isWidened) continue;
        for (const other of shortFormsOf(term)) add(other, weight * Weight.ShortForm, [term]);
        for (const other of otherFormsOf(lowerCase)) add(other, weight, [term]);
        for (const other of weight > Weight.Weak ? [...nearWordsOf(term), ...clippingsOf(lowerCase)] : [])
          add(other, weight * Weight.NearWord, [term], undefined, true);
        for (const other of isQuestion && weight > Weight.Weak ? associatesOf(term) : [])
          add(other, weight * Weight.Associate, [term], undefined, true);
      }
    });
  });
  const all = [...terms.values()];
  return all.length <= MAX_TERMS ? all : all.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_TERMS);
}
