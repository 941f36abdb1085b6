// All that each run of a question's words may mean. A sense has a cost, which is lower the likelier it is.
import { comparisonsIn, type Bound } from './comparisons.ts';
import { ARTICLES, BEYOND_REACH, GRAMMAR, PADDING, TOPIC_CUES } from './english.ts';
import { periodsIn, type Period } from './periods.ts';
import type { SchemaWords, Verb } from './schema-words.ts';
import type { StoredValue, StoredValues } from './stored-values.ts';
import { isNegation, isSmall, piecesOf, wordsOf, type Word } from './words.ts';

/** A longer text is no question with a structure. It is searched for, under its classes, comparisons and periods. */
const MOST_WORDS = 40;
const LONGEST_NAME = 4;
const LONGEST_VALUE = 12;
const OBSERVATION_CLASS = /^(?:observed|inferred|predicted)$/;
const CONFIDENCE_WORD = /^(?:confidence|confident|certainty)$/;
const COUNTING = /^(?:how many|number of|count of)$/;
export const CONFIDENCE = '_confidence';

const COSTS = {
  topic: 0.05,
  name: 0.1,
  verb: 0.1,
  value: 0.2,
  key: 0.3,
  number: 0.3,
  /** Added for a word that is not in the form in which it is stored. */
  inflected: 0.2,
  /** Of a small word that the graph gives a meaning. */
  overruled: 0.7,
  guess: 0.8,
  text: 1.5,
  /** Of searching for a label or a verb that no text holds. It is better to say that the graph has no such tie. */
  futile: 5,
};

export type Sense =
  | { kind: 'small' | 'count' | 'negation' | 'unread' }
  | { kind: 'text'; isTopic: boolean }
  | { kind: 'label'; labels: string[] }
  | { kind: 'key'; keys: string[] }
  /** `isVague` if it is a part of several names. */
  | { kind: 'value'; value: StoredValue; isVague?: boolean }
  | { kind: 'verb'; verb: Verb }
  | { kind: 'class'; classes: string[] }
  | { kind: 'comparison'; bounds: Bound[] }
  | { kind: 'period'; period: Period };

export type Mention = Sense & {
  /** As the question has it. */
  text: string;
  lower: string;
  /** In words. */
  length: number;
  cost: number;
};

export interface Vocabulary {
  schema: SchemaWords;
  values: StoredValues;
  isFound(word: string): boolean;
}

type Priced = Sense & { cost: number };

function schemaSenses(text: string, run: readonly Word[], next: Word | undefined, schema: SchemaWords): Priced[] {
  if (run.length > LONGEST_NAME || GRAMMAR.has(run[0]!.lower) || run.some(({ text: word }) => word === ',')) return [];
  const senses: Priced[] = [];
  const [labels, keys] = [schema.labels(text), schema.keys(text)];
  if (labels.length > 0) senses.push({ kind: 'label', labels, cost: 0 });
  if (GRAMMAR.has(run.at(-1)!.lower)) return senses;
  const akin = keys.length === 0 && run.length === 1 && !isSmall(run[0]!) ? schema.keysAkinTo(run[0]!.lower) : [];
  if (keys.length > 0) senses.push({ kind: 'key', keys, cost: COSTS.key });
  if (akin.length > 0) senses.push({ kind: 'key', keys: akin, cost: COSTS.guess });
  for (const { verb, isExact, isWhole } of schema.verbs(text)) {
    const fitsNext = verb.prepositions.includes(next?.lower ?? '') || (verb.isInverse && next?.lower === 'by');
    const doubts = [!isExact, !isWhole, !fitsNext && verb.prepositions.length > 0].filter(Boolean).length;
    senses.push({ kind: 'verb', verb, cost: COSTS.verb + doubts * COSTS.inflected - (fitsNext ? COSTS.topic : 0) });
  }
  return senses;
}

/** A small word is a value only if it is written as one, as Will and IT are, and does not merely start the question. */
function valueSenses(text: string, run: readonly Word[], next: Word | undefined, values: StoredValues): Priced[] {
  if (run[0]!.text === ',' || run.at(-1)!.text === ',') return [];
  const isPlain = run.every((word) => GRAMMAR.has(word.lower) || isNegation(word));
  const merelyStarts = run[0]!.start === 0 && next !== undefined && next.lower !== "'s";
  if (isPlain && (merelyStarts || text === text.toLowerCase())) return [];
  const equal = values
    .equalTo(text)
    .filter(({ holdings }) => !isPlain || holdings.some(({ spelling }) => spelling === text))
    .map((value): Priced => ({ kind: 'value', value, cost: value.isName ? COSTS.name : COSTS.value }));
  const singular = isPlain ? [] : values.singularOf(text);
  const isPart = run.length === 1 && equal.length === 0 && (!isSmall(run[0]!) || /^\p{Lu}\p{Ll}/u.test(text));
  const partial = (isPart && !(merelyStarts && isSmall(run[0]!)) ? values.namesWith(text) : []).map((value): Priced => {
    const isVague = new Set(value.holdings.map(({ spelling }) => spelling)).size > 1;
    return { kind: 'value', value, isVague, cost: COSTS.guess - (isSmall(run[0]!) ? COSTS.inflected : 0) };
  });
  return [
    ...equal,
    ...singular.map((value): Priced => ({ kind: 'value', value, cost: COSTS.value + COSTS.inflected })),
    ...partial,
  ];
}

/** "unassigned" and "non-critical". */
function isNegatedWord({ text, lower }: Word, { schema, isFound }: Vocabulary): boolean {
  const rest = /^(?:un|non-?)(.{4,})/.exec(lower)?.[1];
  if (rest === undefined || (!lower.startsWith('non-') && isFound(text))) return false;
  return OBSERVATION_CLASS.test(rest) || schema.verbs(rest).length + schema.keys(rest).length > 0 || isFound(rest);
}

/** What a word is if it names nothing in the graph. */
function plainSense(
  word: Word,
  at: number,
  others: readonly Mention[],
  isTopic: boolean,
  vocabulary: Vocabulary,
): Priced {
  const { lower } = word;
  if (isNegation(word) || isNegatedWord(word, vocabulary)) return { kind: 'negation', cost: COSTS.guess };
  if (OBSERVATION_CLASS.test(lower)) return { kind: 'class', classes: [lower], cost: COSTS.key };
  if (CONFIDENCE_WORD.test(lower)) return { kind: 'key', keys: [CONFIDENCE], cost: COSTS.key + COSTS.inflected };
  if (lower === 'count' && at === 0) return { kind: 'count', cost: 0 };
  const isWanted = isTopic && PADDING.has(lower) && !TOPIC_CUES.has(lower) && vocabulary.isFound(lower);
  if (isSmall(word) && !isWanted)
    return {
      kind: 'small',
      cost: others.length > 0 && (at > 0 || others.some(({ kind }) => kind === 'value')) ? COSTS.overruled : 0,
    };
  if (BEYOND_REACH.has(lower) && !isTopic) return { kind: 'unread', cost: COSTS.text };
  if (isTopic) return { kind: 'text', isTopic, cost: COSTS.topic };
  const isNeverText = others.some(({ kind }) => kind === 'label' || kind === 'verb') && !vocabulary.isFound(word.text);
  return { kind: 'text', isTopic, cost: isNeverText ? COSTS.futile : COSTS.text };
}

/** The words in quotes, and the phrases after "about" and its like, unless they name a label. */
function topicsIn(question: string, words: readonly Word[], schema: SchemaWords): Set<Word> {
  const quotes = [...question.matchAll(/["“][^"”]+["”]/g)];
  const topics = words.filter(({ start }) =>
    quotes.some(({ 0: text, index }) => start > index && start < index + text.length),
  );
  words.forEach(({ lower }, at) => {
    if (!TOPIC_CUES.has(lower)) return;
    const rest = words.slice(at + 1, at + LONGEST_VALUE).filter((word) => !ARTICLES.has(word.lower));
    const end = rest.findIndex((word) => GRAMMAR.has(word.lower) || isNegation(word));
    const phrase = end < 0 ? rest : rest.slice(0, end);
    const isTail = (word: Word, place: number): boolean =>
      place > 0 && (isSmall(word) || schema.verbs(word.text).length > 0);
    const tail = phrase.findIndex(isTail);
    const topic = tail < 0 ? phrase : phrase.slice(0, tail);
    if (!topic.some((word) => schema.labels(word.text).length > 0)) topics.push(...topic);
  });
  return new Set(topics);
}

/**
 * For each word, the mentions that may start at it. With `prefersValues`, a topic that is a stored value is taken as that
 * value, and not as a text.
 */
export function mentionsIn(question: string, now: number, vocabulary: Vocabulary, prefersValues: boolean): Mention[][] {
  const words = wordsOf(question);
  const isStructured = words.length <= MOST_WORDS;
  const topics = isStructured ? topicsIn(question, words, vocabulary.schema) : new Set(words);
  const spans = [
    ...periodsIn(question, now).map(({ period, ...span }) => ({
      ...span,
      sense: { kind: 'period', period, cost: 0 } as Priced,
    })),
    ...comparisonsIn(question).map(({ bounds, ...span }) => ({
      ...span,
      sense: { kind: 'comparison', bounds, cost: COSTS.number } as Priced,
    })),
  ];
  return words.map((word, at) => {
    const mentions: Mention[] = [];
    const add = (sense: Priced, length: number, text: string): number =>
      mentions.push({ ...sense, length, text, lower: piecesOf(text).length > 1 ? text.toLowerCase() : word.lower });
    for (let length = 1; isStructured && length <= Math.min(LONGEST_VALUE, words.length - at); length++) {
      const run = words.slice(at, at + length);
      const text = question.slice(word.start, run.at(-1)!.end);
      const senses = [
        ...schemaSenses(text, run, words[at + length], vocabulary.schema),
        ...valueSenses(text, run, words[at + length], vocabulary.values),
      ];
      if (COUNTING.test(text.toLowerCase())) senses.push({ kind: 'count', cost: 0 });
      if (text.toLowerCase() === 'other than') senses.push({ kind: 'negation', cost: 0 });
      for (const sense of senses) add(sense, length, text);
    }
    const isTopic = topics.has(word) && !(prefersValues && mentions.some(({ kind }) => kind === 'value'));
    const plain = plainSense(
      word,
      at,
      mentions.filter(({ length }) => length === 1),
      isTopic,
      vocabulary,
    );
    // A number after a sign must not be read without it.
    const span = spans.filter(
      ({ start, end }) => start < word.end && end > word.start && start >= (words[at - 1]?.end ?? 0),
    );
    if (span.some(({ start }) => /[<>=≤≥≠!]/.test(question[start]!))) mentions.length = 0;
    else add(plain, 1, word.text);
    for (const { start, end, sense } of span) {
      add(
        sense,
        words.filter((each) => each.start >= word.start && each.start < end).length,
        question.slice(start, end),
      );
    }
    return mentions;
  });
}
