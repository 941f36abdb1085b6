// The parts of an utterance that ask for something. What is negated is left out.
import {
  BUT,
  CONJUNCTIONS,
  CORRECTIONS,
  CORRECTIONS_AFTER_PAUSE,
  DEFINITE_ARTICLES,
  EXCLUSIONS,
  FALSE_NEGATIONS,
  LEAD_INS,
  NEGATIONS,
  OPENING_VERBS,
  OTHER_PREPOSITIONS,
  PLACE_PREPOSITIONS,
  SEQUELS,
  TO,
} from './vocabulary.ts';
import { phraseAt, type Word } from './words.ts';

/** A full stop ends a sentence only before a space, and so not within `next.js`. */
const CLAUSE_MARK = /[,;!?，；。！？—：]|[.:]\S*\s/;
const CUES = [OPENING_VERBS, PLACE_PREPOSITIONS, OTHER_PREPOSITIONS, TO].flat();

/** How many words the longest registered name has that starts at this place, or 0. */
export type NameLength = (words: readonly Word[], at: number) => number;

export interface Clause {
  words: Word[];
  /** How many times "then" came before it. */
  step: number;
  /** How many times the speaker had taken something back by then. */
  revision: number;
  /** Whether it is all that was said. */
  isAlone: boolean;
}

function negationAt(words: readonly Word[], at: number, hasSubject: boolean, nameLength: NameLength): number {
  const length = phraseAt(words, at, NEGATIONS);
  if (length === 0 || !hasSubject) return length || phraseAt(words, at, EXCLUSIONS);
  const next = at + length;
  const name = next + phraseAt(words, next, DEFINITE_ARTICLES);
  return phraseAt(words, next, CUES) > 0 || nameLength(words, name) > 0 ? length : 0;
}

/** Speech has no commas, so "don't open flask open Rivvl" ends at its second verb. */
function endOfNegation(words: readonly Word[], start: number): number {
  let hasObject = false;
  for (let at = start; at < words.length; at++) {
    if (at > start && phraseAt(words, at, BUT)) return at;
    const verb = phraseAt(words, at, OPENING_VERBS);
    const isJoined =
      phraseAt(words, at - 1, TO) > 0 || (phraseAt(words, at - 1, CONJUNCTIONS) > 0 && words[at - 1]!.key !== 'and');
    if (verb > 0 && hasObject && !isJoined) return at;
    hasObject ||= verb === 0 && phraseAt(words, at, LEAD_INS) === 0;
    at += Math.max(verb - 1, 0);
  }
  return words.length;
}

/** The runs of a clause's words that no negation covers. */
function affirmed(words: readonly Word[], nameLength: NameLength): Word[][] {
  const runs: Word[][] = [[]];
  let hasSubject = false;
  for (let at = 0; at < words.length;) {
    const name = nameLength(words, at);
    const harmless = name > 1 ? name : phraseAt(words, at, FALSE_NEGATIONS);
    const negation = harmless > 0 ? 0 : negationAt(words, at, hasSubject, nameLength);
    if (negation > 0) {
      at = endOfNegation(words, at + negation);
      runs.push([]);
      continue;
    }
    const leadIn = phraseAt(words, at, LEAD_INS);
    hasSubject = leadIn === 0 || (hasSubject && !['and', 'but'].includes(words[at]!.key));
    const length = harmless || leadIn || 1;
    runs.at(-1)!.push(...words.slice(at, at + length));
    at += length;
  }
  return runs.filter((run) => run.length > 0);
}

export function clausesOf(words: readonly Word[], nameLength: NameLength): Clause[] {
  const said = [{ words: [] as Word[], step: 0, revision: 0 }];
  for (let at = 0; at < words.length;) {
    const last = said.at(-1)!;
    const followsPause = at > 0 && CLAUSE_MARK.test(words[at]!.gap);
    const sequel = phraseAt(words, at, SEQUELS);
    const mayCorrect = followsPause && phraseAt(words, at, EXCLUSIONS) + nameLength(words, at) === 0;
    const correction =
      phraseAt(words, at, CORRECTIONS) || (mayCorrect ? phraseAt(words, at, CORRECTIONS_AFTER_PAUSE) : 0);
    if (followsPause || sequel + correction > 0) {
      said.push({ words: [], step: last.step + Math.sign(sequel), revision: last.revision + Math.sign(correction) });
    }
    if (sequel + correction === 0) said.at(-1)!.words.push(words[at]!);
    at += sequel + correction || 1;
  }
  return said.flatMap((clause) =>
    affirmed(clause.words, nameLength).map((run) => ({ ...clause, words: run, isAlone: run.length === words.length })),
  );
}
