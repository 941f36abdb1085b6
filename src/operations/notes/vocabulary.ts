import { stem } from '../../base/terms.ts';
import { FUNCTION_WORDS } from '../../code/retrieval/question/chinese-function-words.ts';
import { baseFormOf, STOP_WORDS, WEAK_WORDS } from '../../code/retrieval/question/english.ts';
import { nearWordsOf, shortFormsOf } from '../../code/retrieval/question/thesaurus.ts';
import { termsOfText } from '../../memory/graph/store/text-terms.ts';
import type { Vocabulary } from '../../memory/notes/wording.ts';

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** Stemmed when first asked about, since most calls that load this compare no words. */
let weakTerms: ReadonlySet<string> | undefined;

/** Notes are read with the words that code is. */
export const VOCABULARY: Vocabulary = {
  termsOf(text) {
    const telling = (text.match(WORD) ?? []).filter((word) => !STOP_WORDS.has(word.toLowerCase()));
    return termsOfText(telling.map((word) => baseFormOf(word.toLowerCase()) ?? word).join(' '));
  },
  isWeak: (term) => (weakTerms ??= new Set([...WEAK_WORDS].map(stem))).has(term),
  isChineseFunctionWord: (word) => FUNCTION_WORDS.has(word),
  shortFormsOf,
  nearWordsOf,
};
