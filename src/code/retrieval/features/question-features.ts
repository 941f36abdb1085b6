import { countBits } from '../candidates/concepts.ts';
import type { Pool } from '../candidates/pool.ts';
import { CUE_NAMES } from '../question/cues.ts';
import { WEAK_WORDS } from '../question/english.ts';
import type { QueryTerm } from '../question/query-terms.ts';
import { isCodeWord, isEveryday } from '../question/thesaurus.ts';
import type { Reading } from '../question/understand.ts';
import { most } from './totals.ts';

export type QuestionFeatures = Readonly<Record<string, number>>;

const isTelling = ({ text, word }: QueryTerm): boolean =>
  !isEveryday(text) && !WEAK_WORDS.has(word.toLowerCase()) && !/^[\d\p{sc=Han}]/u.test(text);

/** The telling words of the question that the project has nowhere, and those that only its docs and tests have. */
export function lackingTerms(
  { words }: Pool,
  { steering }: Reading,
): { nowhere: QueryTerm[]; outsideCode: QueryTerm[] } {
  const { concepts, fileMasks, pathMasks, absent } = words.termScores;
  const isCode = (file: (typeof words.files)[number]): boolean =>
    file.role === 'product' || words.weightOf(file) >= 1 || (file.language !== '' && file.role === 'config');
  const inCode = words.files.reduce(
    (mask, file) => (isCode(file) ? mask | fileMasks[file.id]! | pathMasks[file.id]! : mask),
    0,
  );
  const outsideCode = concepts.terms.filter((term, i) => (inCode & (1 << i)) === 0 && !absent.includes(term));
  const { asTyped, taughtWords } = steering.guidance;
  // What a dictionary offered for a word, or a word that has synonyms, may well be missing.
  const counts = (term: QueryTerm): boolean =>
    isTelling(term) &&
    (asTyped?.includes(term.word) ?? true) &&
    !taughtWords.some((taught) => taught.includes(term.word));
  return { nowhere: absent.filter(counts), outsideCode: outsideCode.filter(counts) };
}

/** A thing that the project lacks is asked about by a noun. A verb that it lacks is only another way to put something. */
function isLikeNoun(text: string, word: string): boolean {
  const before = text.slice(0, text.indexOf(word));
  return (
    !/(?:ed|ly|est|able)$/.test(word) &&
    (/^\p{Lu}/u.test(word) ||
      /(?:^|\b(?:the|an?|my|our|their|his|her|its|to|of|for|with|by|via|is|are|does|in|on|from) (?:\w+[ -])?)$/i.test(
        before,
      ))
  );
}

/** What is the same for every candidate of a question. */
export function questionFeatures(pool: Pool, reading: Reading): QuestionFeatures {
  const { question, mentions, graph } = reading;
  const { concepts } = pool.words.termScores;
  const { nowhere, outsideCode } = lackingTerms(pool, reading);
  const own = question.terms.filter(({ position }) => position !== undefined);
  const telling = Math.max(1, own.filter(isTelling).length);
  const inProduct = pool.passages.filter(({ file }) => file.role === 'product');
  return {
    ...Object.fromEntries(CUE_NAMES.map((cue) => [cue, Number(question.cues[cue])])),
    questionWords: own.length,
    questionNames: question.names.length,
    questionDefinitions: mentions.definitions.length,
    asksUses: Number(question.asksUses === true || question.renamed !== undefined),
    wordsNowhere: nowhere.length,
    shareNowhere: nowhere.length / telling,
    shareOutsideCode: (nowhere.length + outsideCode.length) / telling,
    nounsNowhere: [...nowhere, ...outsideCode].filter(({ word }) => isLikeNoun(question.text, word)).length,
    namesNowhere: [...nowhere, ...outsideCode].filter(({ word, position }) => position! > 0 && /^\p{Lu}/u.test(word))
      .length,
    codeWordsNowhere: [...nowhere, ...outsideCode].filter(({ text }) => isCodeWord(text)).length,
    withoutStandIn: nowhere.filter((term) => !concepts.terms.includes(term)).length,
    rarestShare: concepts.weights[0] ?? 0,
    bestCoverage: most(inProduct.map(({ wording }) => concepts.share(wording.mask | wording.pathMask))),
    bestWordCount: most(inProduct.map(({ wording }) => countBits(wording.mask))) / Math.max(1, own.length),
    bestPhrase: most(pool.passages.map(({ marks }) => marks.phrase ?? 0)),
    bestSpelling: most(pool.passages.map(({ marks }) => marks.spellsName ?? 0)),
    hasAddress: most(pool.passages.map(({ marks }) => marks.address ?? 0)),
    projectSize: Math.round(Math.log2(graph.catalog.chunks + 1) / 2),
  };
}

export function someOf(features: QuestionFeatures, names: readonly string[]): QuestionFeatures {
  return Object.fromEntries(names.map((name) => [name, features[name]!]));
}
