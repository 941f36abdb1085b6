// Where in an utterance a project may be named.
import { clausesOf, type Clause, type NameLength } from './clauses.ts';
import {
  CONJUNCTIONS,
  DEFINITE_ARTICLES,
  FILLERS,
  ON,
  OPENING_VERBS,
  OTHER_PREPOSITIONS,
  OTHER_THINGS,
  PHRASE_ENDINGS,
  PLACE_PREPOSITIONS,
  TO,
  VERBS,
  WISHES,
} from './vocabulary.ts';
import { joinedKey, phraseAt, phraseBefore, spokenIn, wordsOf, type Word } from './words.ts';

export const LONGEST_WINDOW = 8;

/** A run of words that may be a name. It lies at [start, end) in its slot's `words`. */
export interface Window {
  start: number;
  end: number;
  /** Without spaces. */
  key: string;
  spoken: string;
  /** Those of its words that are the likes of `branch`. */
  otherThings: string[];
}

export interface Slot {
  /** A strong one surely names a project, so no later slot is tried in its place. Without a cue, it may name none. */
  cue: 'strong' | 'weak' | 'none';
  clause: Clause;
  /** With the cue and what led up to it. The slot itself begins at `start`. */
  words: readonly Word[];
  start: number;
  spoken: string;
  /** The key of the machine that it is limited to. */
  machine: string | undefined;
  mentionsOtherThing: boolean;
  /** The earliest first, and of those the longest. */
  windows: Window[];
}

interface Cue {
  start: number;
  end: number;
  isStrong: boolean;
}

/** The "to" of "add it to X", and not that of "want to test". */
export function isDirection(words: readonly Word[], at: number): boolean {
  return phraseAt(words, at, TO) > 0 && phraseAt(words, at + 1, VERBS) + phraseBefore(words, at, WISHES) === 0;
}

function cueAt(words: readonly Word[], start: number, startsClause: boolean): Cue | undefined {
  const verb = phraseAt(words, start, OPENING_VERBS);
  if (verb > 0) return { start, end: start + verb, isStrong: true };
  if (phraseAt(words, start, PLACE_PREPOSITIONS)) return { start, end: start + 1, isStrong: startsClause };
  return isDirection(words, start) || phraseAt(words, start, OTHER_PREPOSITIONS)
    ? { start, end: start + 1, isStrong: false }
    : undefined;
}

/** A verb starts a new part, unless it may be a name: the first word after a cue, or a word of a registered name. */
function partsOf(words: readonly Word[], nameLength: NameLength): Word[][] {
  const parts: Word[][] = [[]];
  let mayBeName = false;
  for (let at = 0; at < words.length;) {
    const verb = phraseAt(words, at, VERBS);
    const name = at > 0 ? nameLength(words, at) : 0;
    const isVerb: boolean = verb > 0 && !mayBeName && name <= verb;
    if (isVerb) {
      const last = parts.at(-1)!;
      if (/^(?:and|to)$/.test(last.at(-1)?.key ?? '')) last.pop();
      parts.push([]);
    }
    const cue = cueAt(words, at, false);
    const length = (isVerb ? verb : name) || (cue ? cue.end - at : 1);
    mayBeName = isVerb || cue !== undefined || (mayBeName && phraseAt(words, at, FILLERS) > 0);
    parts.at(-1)!.push(...words.slice(at, at + length));
    at += length;
  }
  return parts.filter((part) => part.length > 0);
}

function splitMachine(
  words: readonly Word[],
  machines: ReadonlySet<string>,
): { words: readonly Word[]; machine: string | undefined } {
  for (let at = 0; at < words.length; at++) {
    if (!phraseAt(words, at, ON) || phraseBefore(words, at + 1, OPENING_VERBS)) continue;
    for (const start of new Set([at + 1, at + 1 + phraseAt(words, at + 1, DEFINITE_ARTICLES)])) {
      for (let end = Math.min(start + LONGEST_WINDOW, words.length); end > start; end--) {
        const machine = joinedKey(words.slice(start, end));
        if (!machines.has(machine) || (end < words.length && !phraseAt(words, end, PHRASE_ENDINGS))) continue;
        const isListed = phraseAt(words, end, CONJUNCTIONS) > 0 && machines.has(words[end + 1]?.key ?? '');
        if (!isListed) return { words: [...words.slice(0, at), ...words.slice(end)], machine };
      }
    }
  }
  return { words, machine: undefined };
}

function slotIn(
  utterance: string,
  words: readonly Word[],
  first: number,
  last: number,
): Pick<Slot, 'words' | 'start' | 'spoken' | 'mentionsOtherThing' | 'windows'> {
  const isOtherThing = words.map((_, at) => at >= first && at < last && phraseAt(words, at, OTHER_THINGS) > 0);
  const windows: Window[] = [];
  for (let start = first; start < last; start++) {
    for (let end = Math.min(start + LONGEST_WINDOW, last); end > start; end--) {
      if (isOtherThing[start - 1] || isOtherThing[end]) continue;
      const run = words.slice(start, end);
      const otherThings = run.filter((_, offset) => isOtherThing[start + offset]).map(({ key }) => key);
      windows.push({ start, end, key: joinedKey(run), spoken: spokenIn(utterance, run), otherThings });
    }
  }
  const spoken = spokenIn(utterance, words.slice(first, last));
  return { words, start: first, spoken, mentionsOtherThing: isOtherThing.includes(true), windows };
}

function firstCue(words: readonly Word[], startsClause: boolean, nameLength: NameLength): Cue | undefined {
  for (let at = 0; at < words.length; at += Math.max(nameLength(words, at), 1)) {
    const cue = cueAt(words, at, startsClause && at === 0);
    if (cue && (at === 0 || nameLength(words, at) <= cue.end - at)) return cue;
  }
  return undefined;
}

/** From left to right. `machines` are the keys of the registered ones. */
export function slotsOf(utterance: string, machines: ReadonlySet<string>, nameLength: NameLength): Slot[] {
  return clausesOf(wordsOf(utterance), nameLength).flatMap((clause) =>
    partsOf(clause.words, nameLength).flatMap((part, place) => {
      const { words, machine } = splitMachine(part, machines);
      const cue = firstCue(words, place === 0, nameLength);
      const slots: Slot[] = [];
      const add = (kind: Slot['cue'], first: number, last: number): void => {
        if (first < last) slots.push({ cue: kind, clause, machine, ...slotIn(utterance, words, first, last) });
      };
      add('none', 0, cue?.start ?? words.length);
      if (cue) add(cue.isStrong ? 'strong' : 'weak', cue.end, words.length);
      return slots;
    }),
  );
}
