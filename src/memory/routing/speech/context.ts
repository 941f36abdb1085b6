// What the words around a window say about it.
import { isDirection, type Slot, type Window } from './slots.ts';
import {
  CONJUNCTIONS,
  DEFINITE_ARTICLES,
  DISMISSALS,
  EDITING_VERBS,
  FILLERS,
  OPENING_VERBS,
  OTHER_PREPOSITIONS,
  PHRASE_ENDINGS,
  PLACE_PREPOSITIONS,
  PROJECT_VERBS,
  PROJECT_WORDS,
} from './vocabulary.ts';
import { isJoinedAt, phraseAt, phraseBefore, type Word } from './words.ts';

/**
 * - `opened`: "open X", "in X, …"
 * - `place`: "… in X"
 * - `related`: "… for X"
 * - `deployed`, `edited`, `object`: after a verb for whole projects, one for their parts, or any other word
 * - `dismissed`: "leave X"
 * - `alone`: a clause of its own, as in "not flask, X"
 * - `subject`: it starts a clause
 */
export type Role =
  | 'opened'
  | 'place'
  | 'related'
  | 'deployed'
  | 'edited'
  | 'object'
  | 'dismissed'
  | 'alone'
  | 'subject';

export interface Context {
  role: Role;
  /** It is all of its noun phrase, as api is of "the api", and not of "the api tests". */
  isWhole: boolean;
  hasArticle: boolean;
  /** It is called a project or a repo. */
  isMarked: boolean;
  /** It is a piece of a longer word, as flask is of `flask-admin`. */
  isFragment: boolean;
  /** "In" follows it, so it may be a part of something else. */
  isContained: boolean;
  /** It follows "and" or its like. */
  isListed: boolean;
}

const BEFORE_NAME = [...FILLERS, ...PROJECT_WORDS];

function skipBack(words: readonly Word[], at: number): number {
  const length = phraseBefore(words, at, OPENING_VERBS) ? 0 : phraseBefore(words, at, BEFORE_NAME);
  return length > 0 ? skipBack(words, at - length) : at;
}

/** The role that the words just before this place give to what follows them. */
function roleAfter({ words, cue, start }: Slot, at: number): Role | undefined {
  if (phraseBefore(words, at, OPENING_VERBS) || (at === start && cue === 'strong')) return 'opened';
  if (phraseBefore(words, at, PLACE_PREPOSITIONS)) return 'place';
  if (phraseBefore(words, at, OTHER_PREPOSITIONS) || isDirection(words, at - 1)) return 'related';
  if (phraseBefore(words, at, DISMISSALS)) return 'dismissed';
  if (phraseBefore(words, at, PROJECT_VERBS)) return 'deployed';
  return phraseBefore(words, at, EDITING_VERBS) ? 'edited' : undefined;
}

/** So far back is a cue looked for. */
const REACH = 12;

function nearestRole(slot: Slot, from: number): Role {
  for (let at = from; at >= Math.max(from - REACH, 0); at--) {
    const role = roleAfter(slot, at);
    if (role) return role;
  }
  return slot.cue === 'none' ? 'object' : 'related';
}

/** It is cheap, and rules out most windows before their context is worked out. */
export function endsPhrase({ words }: Slot, { end }: Window): boolean {
  const last = end + phraseAt(words, end, PROJECT_WORDS);
  return last === words.length || phraseAt(words, last, PHRASE_ENDINGS) > 0;
}

export function contextOf(slot: Slot, window: Window): Context {
  const { start, end } = window;
  const { words, clause } = slot;
  const first = skipBack(words, start);
  const marker = phraseAt(words, end, PROJECT_WORDS);
  const last = end + marker;
  const isListed = phraseBefore(words, first, CONJUNCTIONS) > 0;
  const isAllOfClause = first === 0 && last === words.length && words.length === clause.words.length;
  const role = first > 0 ? nearestRole(slot, first) : isAllOfClause && !clause.isAlone ? 'alone' : 'subject';
  const startsPhrase = first === 0 || isListed || role === 'object' || roleAfter(slot, first) !== undefined;
  const isFragment = isJoinedAt(words, start) || isJoinedAt(words, end);
  return {
    role,
    isWhole: startsPhrase && !isFragment && endsPhrase(slot, window),
    hasArticle: phraseBefore(words, start, DEFINITE_ARTICLES) > 0 || /^an?$/.test(words[start - 1]?.key ?? ''),
    isMarked: marker + phraseBefore(words, start, PROJECT_WORDS) > 0,
    isFragment,
    isContained: words.slice(last, last + REACH).some((_, at) => phraseAt(words, last + at, PLACE_PREPOSITIONS) > 0),
    isListed,
  };
}
