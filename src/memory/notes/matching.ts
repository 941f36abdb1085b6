/** The few notes that plainly answer a question, or say what another does. Both are found by lookups. */
import type { StoredNote } from './note.ts';
import type { Notebook } from './notebook.ts';
import { type Vocabulary, wordingOf } from './wording.ts';

const MAX_TERMS = 40;
const LINE_NUMBERS = /(?<=\w):\d+(?:[-:]\d+)?/g;
const HAN_RUN = /\p{Script=Han}+/gu;
const MAX_READ = 40;
/** The share of a question's words that an answer has. The more words it has, the less can be chance. */
const LEAST_SHARES = [Infinity, 1, 0.5, 0.4, 0.3];
/** The share of two notes' words that they have in common, if they say much the same; and if they are on the same code. */
const [SIMILAR, SIMILAR_ON_SAME_CODE] = [0.55, 0.35];

function likeliest(notebook: Notebook, terms: readonly string[]): StoredNote[] {
  return notebook
    .hits(terms)
    .slice(0, MAX_READ)
    .flatMap((hit) => hit.note() ?? []);
}

/** One for each word. Chinese is indexed by characters and by their pairs, which would count a word three times. */
function termsAsked({ termsOf, isChineseFunctionWord }: Vocabulary, question: string): string[] {
  const chinese = (question.match(HAN_RUN) ?? []).flatMap((run) =>
    Array.from(new Intl.Segmenter('zh', { granularity: 'word' }).segment(run), ({ segment }) => segment),
  );
  return [
    ...termsOf(question.replace(LINE_NUMBERS, '').replace(HAN_RUN, ' ')),
    ...chinese.flatMap((word) => (isChineseFunctionWord(word) ? [] : termsOf(word).slice(-1))),
  ];
}

/** The best first. Where nothing else answers, half of the question's words are enough. */
export function answersTo(
  notebook: Notebook,
  vocabulary: Vocabulary,
  question: string,
  { isLastResort = false } = {},
): StoredNote[] {
  const { termsOf, shortFormsOf } = vocabulary;
  const all = [...new Set(termsAsked(vocabulary, question))].slice(0, MAX_TERMS);
  const strong = all.filter((term) => !vocabulary.isWeak(term));
  const asked = (strong.length > 0 ? strong : all).map((term) => [term, ...shortFormsOf(term)]);
  const scored = likeliest(notebook, asked.flat()).flatMap((note) => {
    // A name in the anchor alone makes no answer: such a note comes with its code.
    const [said, implied] = [new Set(termsOf(`${note.topic ?? ''} ${note.text}`)), new Set(termsOf(wordingOf(note)))];
    const count = asked.filter((forms) => forms.some((form) => implied.has(form))).length;
    const least = Math.min(LEAST_SHARES[count] ?? LEAST_SHARES.at(-1)!, isLastResort ? 0.5 : 1);
    const isAnswer = count >= least * asked.length && asked.flat().some((form) => said.has(form));
    return isAnswer ? { note, count, focus: count / implied.size } : [];
  });
  const most = Math.max(...scored.map(({ count }) => count));
  return scored
    .filter(({ count }) => count === most)
    .sort((a, b) => b.focus - a.focus)
    .map(({ note }) => note);
}

/** The most alike first. `key` is that of the code which the text is about. */
export function similarTo(
  notebook: Notebook,
  { termsOf }: Vocabulary,
  text: string,
  key: string | undefined,
): StoredNote[] {
  const terms = new Set(termsOf(text));
  const scored = likeliest(notebook, [...terms].slice(0, MAX_TERMS)).flatMap((note) => {
    const others = new Set(termsOf(note.text));
    const likeness = (2 * [...others].filter((term) => terms.has(term)).length) / (terms.size + others.size);
    return likeness >= (key !== undefined && note.keys.includes(key) ? SIMILAR_ON_SAME_CODE : SIMILAR)
      ? { note, likeness }
      : [];
  });
  return scored.sort((a, b) => b.likeness - a.likeness).map(({ note }) => note);
}
