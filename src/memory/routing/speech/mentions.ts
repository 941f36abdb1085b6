// The names in one slot.
import { checkpoint } from '../../../base/checkpoint.ts';
import { firstDefined, preferring, uniqueBy } from '../../../base/collections.ts';
import { contextOf, endsPhrase, type Context } from './context.ts';
import type { Lexicon, Name } from './lexicon.ts';
import type { Slot, Window } from './slots.ts';
import { EVERYDAY_NAMES, FILLERS, PHRASE_ENDINGS } from './vocabulary.ts';
import { phraseAt } from './words.ts';

const LIKELY = 0.6;
/** Projects that come this close to the likeliest are offered with it. */
const MARGIN = 0.1;
/** Scores are fractions, and one that is exactly on a bound must not miss it by rounding. */
const ROUNDING = 1e-9;
const SMALL_WORDS = [...FILLERS, ...PHRASE_ENDINGS];

export interface Mention extends Context {
  slot: Slot;
  window: Window;
  /** One for each project. */
  names: readonly Name[];
  /** The words are a title or a confirmed alias, and neither a hint, a part of a title nor merely like one. */
  isExact: boolean;
  /** Such as api and docs, which may mean a part of any project. */
  isEveryday: boolean;
}

type Hit = Pick<Mention, 'window' | 'names'>;
type Wanted = (name: Name) => boolean;

/** "Fix Checkout", with the title's own capital, is not about any checkout. */
function isEveryday({ window, names }: Hit): boolean {
  if (/^\p{Lu}\p{Ll}/u.test(window.spoken) && names.some(({ text }) => text === window.spoken)) return false;
  return EVERYDAY_NAMES.has(window.key) || names.every(({ key }) => EVERYDAY_NAMES.has(key));
}

function overlaps(a: Window, b: Window): boolean {
  return a.start < b.end && b.start < a.end;
}

function equalHits(windows: readonly Window[], lexicon: Lexicon, isWanted: Wanted): Hit[] {
  const hits: Hit[] = [];
  for (const window of windows) {
    if (window.start < (hits.at(-1)?.window.end ?? 0)) continue;
    const names = preferring(lexicon.equalTo(window.key).filter(isWanted), ({ kind }) => kind === 'title');
    if (names.length > 0) hits.push({ window, names });
  }
  return hits;
}

/** "Billing" is a part of billing-service. The "service" of "payment service" is not. */
function partHit(slot: Slot, windows: readonly Window[], lexicon: Lexicon, isWanted: Wanted): Hit | undefined {
  return firstDefined(windows, (window) => {
    const names = endsPhrase(slot, window) ? lexicon.titlesWith(window.key).filter(isWanted) : [];
    if (names.length === 0 || !contextOf(slot, window).isWhole) return undefined;
    const isSmall = phraseAt(slot.words, window.start, SMALL_WORDS) === window.end - window.start;
    return isSmall ? undefined : { window, names };
  });
}

function likelyHit(windows: readonly Window[], lexicon: Lexicon, isWanted: Wanted): Hit | undefined {
  const hits: { window: Window; name: Name; score: number }[] = [];
  let floor = LIKELY - ROUNDING;
  for (const window of uniqueBy(windows, ({ key }) => key)) {
    checkpoint();
    for (const { name, score } of lexicon.like(window.key, floor)) {
      // "PR Portfolio" is like Portfolio, but names a pull request. "File servor" does name File Server.
      if (!isWanted(name) || !window.otherThings.every((thing) => name.key.includes(thing))) continue;
      hits.push({ window, name, score });
      floor = Math.max(floor, score - MARGIN - ROUNDING);
    }
  }
  const close = hits
    .filter(({ score }) => score >= floor)
    .toSorted((a, b) =>
      Math.abs(a.score - b.score) > ROUNDING ? b.score - a.score : b.window.key.length - a.window.key.length,
    );
  return (
    close[0] && {
      window: close[0].window,
      names: uniqueBy(close, ({ name }) => name.projectId).map(({ name }) => name),
    }
  );
}

/** Without a cue, or beside another name, a guess needs a place where a project's name is to be expected. */
function invitesGuess(slot: Slot, window: Window): boolean {
  if (!endsPhrase(slot, window)) return false;
  const { role, isWhole, isMarked, isListed } = contextOf(slot, window);
  if (!isWhole || role === 'subject' || (role === 'alone' && slot.clause.revision === 0)) return false;
  if (isMarked || role === 'deployed' || role === 'place' || (role === 'opened' && slot.cue !== 'none' && !isListed))
    return true;
  return /^\p{Lu}/u.test(window.spoken) && window.end - window.start === 1;
}

/** With `hasName`, an earlier slot named a project. */
export function mentionsIn(slot: Slot, lexicon: Lexicon, hasName: boolean): Mention[] {
  const isInReach = ({ machine }: Name): boolean => slot.machine === undefined || machine === slot.machine;
  const isTrusted = (name: Name): boolean => isInReach(name) && name.kind !== 'hint';
  const mentionOf = ({ window, names }: Hit, isExact: boolean): Mention => ({
    slot,
    window,
    names,
    isExact,
    isEveryday: isEveryday({ window, names }),
    ...contextOf(slot, window),
  });
  const exact = equalHits(slot.windows, lexicon, isTrusted)
    .map((hit) => mentionOf(hit, true))
    .filter((mention) => !(mention.isEveryday && mention.isFragment));
  // The api of "caffe api" may belong to a longer name that was misheard.
  const taken = exact.filter((mention) => mention.isWhole || !mention.isEveryday);
  const free = slot.windows.filter((window) => !taken.some((mention) => overlaps(mention.window, window)));
  const isOpen = slot.cue !== 'none' && taken.length === 0 && !hasName;
  const windows = isOpen ? free : free.filter((window) => invitesGuess(slot, window));
  const isNew = (name: Name): boolean => isTrusted(name) && !exact.some(({ names }) => names.includes(name));
  const guess =
    equalHits(slot.cue === 'none' ? free : windows, lexicon, (name) => isInReach(name) && name.kind === 'hint')[0] ??
    partHit(slot, windows, lexicon, isNew) ??
    likelyHit(windows, lexicon, isNew);
  return guess ? [...exact, mentionOf(guess, false)] : exact;
}
