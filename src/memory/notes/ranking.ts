/** Ranks notes for a question in ordinary words. */
import { checkpoint } from '../../base/checkpoint.ts';
import { getOrCreate } from '../../base/collections.ts';
import type { StoredNote } from './note.ts';
import { type Vocabulary, wordingOf } from './wording.ts';

const MAX_TERMS = 100;
/** BM25's constants, both lower than for documents: a note is short, and says a thing once. */
const [SATURATION, LENGTH_WEIGHT] = [0.8, 0.4];
/** Among few notes, or notes on one subject, even a common word says something. */
const LEAST_RARITY = 2;
/** What a word counts for if it only starts alike, if it is a near word, and if it says little of any subject. */
const [SAME_START, NEAR_WORD, WEAK_WORD] = [0.6, 0.4, 0.5];
/** Notes that were written in a row share a subject, so a word that one lacks counts a little if a neighbour has it. */
const NEIGHBOURS = { weight: 0.45, reach: 6, decay: 0.85, withinMs: 30 * 60 * 1000 };
/** A note gains by the other words that it shares with the best ones. */
const FEEDBACK = { notes: 5, weight: 0.04 };

/** For each note that has a term, by its position, how often. */
type Counts = Map<number, number>;

class Wordings {
  readonly terms: string[][];
  readonly holders = new Map<string, Counts>();
  readonly #vocabulary: Vocabulary;
  readonly #meanLength: number;

  constructor(notes: readonly StoredNote[], vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.terms = notes.map((note) => vocabulary.termsOf(wordingOf(note)));
    this.#meanLength = this.terms.reduce((sum, { length }) => sum + length, 0) / notes.length;
    this.terms.forEach((terms, at) => {
      for (const term of terms) {
        const counts = getOrCreate(this.holders, term, (): Counts => new Map());
        counts.set(at, (counts.get(at) ?? 0) + 1);
      }
    });
  }

  rarity(term: string): number {
    const holders = this.holders.get(term)?.size ?? 0;
    return Math.log(1 + (this.terms.length - holders + 0.5) / (holders + 0.5));
  }

  /** Each note's score for a term of the question, by the best of the words that may stand for it. */
  scoresFor(term: string, weight: number): Map<number, number> {
    const { shortFormsOf, nearWordsOf } = this.#vocabulary;
    const standIns: [string, number][] = [
      [term, 1],
      ...shortFormsOf(term).map((other): [string, number] => [other, SAME_START]),
      ...nearWordsOf(term).map((other): [string, number] => [other, NEAR_WORD]),
      ...[...this.holders.keys()]
        .filter((other) => startsAlike(term, other))
        .map((other): [string, number] => [other, SAME_START]),
    ];
    const scores = new Map<number, number>();
    for (const [other, share] of standIns) {
      const rarity = Math.max(LEAST_RARITY, Math.min(this.rarity(term), this.rarity(other)));
      for (const [at, count] of this.holders.get(other) ?? []) {
        const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * this.terms[at]!.length) / this.#meanLength);
        scores.set(
          at,
          Math.max(scores.get(at) ?? 0, (weight * share * rarity * count * (SATURATION + 1)) / (count + damping)),
        );
      }
    }
    return scores;
  }
}

/** One is the start of the other, such as "config" and "configur", or nearly so if they are long. */
function startsAlike(a: string, b: string): boolean {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared >= 4 && shared >= Math.min(a.length, b.length) - Number(shared >= 5) && !/\d/.test(a);
}

function fromNeighbours(notes: readonly StoredNote[], scores: ReadonlyMap<number, number>, at: number): number {
  let best = 0;
  for (let step = -NEIGHBOURS.reach; step <= NEIGHBOURS.reach; step++) {
    const score = scores.get(at + step);
    if (
      score === undefined ||
      Math.abs(Date.parse(notes[at + step]!.ts) - Date.parse(notes[at]!.ts)) > NEIGHBOURS.withinMs
    )
      continue;
    best = Math.max(best, score * NEIGHBOURS.decay ** (Math.abs(step) - 1));
  }
  return NEIGHBOURS.weight * best;
}

function addFeedback(wordings: Wordings, asked: ReadonlySet<string>, totals: Map<number, number>): void {
  const best = [...totals].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, FEEDBACK.notes);
  for (const [source, score] of best) {
    for (const term of new Set(wordings.terms[source])) {
      const gain = asked.has(term) ? 0 : (FEEDBACK.weight * wordings.rarity(term) * score) / best[0]![1];
      for (const at of wordings.holders.get(term)!.keys()) {
        if (at !== source && totals.has(at)) totals.set(at, totals.get(at)! + gain);
      }
    }
  }
}

/** `notes` are in the order of their times. Those that have no word of the question get no score. */
export function scoresByWords(
  notes: readonly StoredNote[],
  vocabulary: Vocabulary,
  question: string,
): Map<StoredNote, number> {
  const wordings = new Wordings(notes, vocabulary);
  const asked = new Set([...new Set(vocabulary.termsOf(question))].slice(0, MAX_TERMS));
  const byTerm = [...asked].map((term) => wordings.scoresFor(term, vocabulary.isWeak(term) ? WEAK_WORD : 1));
  const totals = new Map<number, number>();
  for (const at of new Set(byTerm.flatMap((scores) => [...scores.keys()]))) {
    checkpoint();
    totals.set(
      at,
      byTerm.reduce((sum, scores) => sum + (scores.get(at) ?? fromNeighbours(notes, scores, at)), 0),
    );
  }
  addFeedback(wordings, asked, totals);
  return new Map([...totals].sort((a, b) => a[0] - b[0]).map(([at, score]) => [notes[at]!, score]));
}
