// Which of the projects that an utterance names it is about. To open the wrong one is worse than to ask.
import { preferring, uniqueBy } from '../../../base/collections.ts';
import { Lexicon, type Name } from './lexicon.ts';
import { mentionsIn, type Mention } from './mentions.ts';
import { slotsOf, type Slot } from './slots.ts';

export type { AliasKind, Name } from './lexicon.ts';

export interface Match {
  /** The words that matched, as spoken. */
  heard: string;
  /** Whether they surely name the project, so that nobody need be asked. */
  isCertain: boolean;
  /** One for each project, with the words that led to it. */
  names: readonly (Name & { heard: string })[];
}

/** A match, or else the last slot that was tried, or else neither. */
export interface Hearing {
  match?: Match;
  unmatched?: Slot;
}

/** "Fix auth" and "run the test" name no project, even if one has that title. */
function counts({ role, isEveryday, isMarked, isWhole, isExact, hasArticle, slot }: Mention): boolean {
  if (isMarked) return true;
  if (role === 'subject') return isExact && !isEveryday;
  if (!isEveryday || slot.cue !== 'none') return true;
  if (role === 'alone') return slot.clause.revision > 0;
  return isWhole && (role === 'deployed' || (role === 'object' && isExact && !hasArticle));
}

/** Whether an everyday word may be meant as a word, and not as the project that has it for a title. */
function isInPassing({ role, isEveryday, isMarked, isWhole, isListed, isContained, slot, window }: Mention): boolean {
  if (!isEveryday || isMarked) return false;
  const isQualified = isContained || /^(?:of|for)$/.test(slot.words[window.end]?.key ?? '');
  return !(isWhole && (role === 'opened' || role === 'alone') && (isListed || !isQualified));
}

/** What is opened outranks where something is done, which outranks what it is done to or for. */
function rankOf({ role, isWhole, isMarked }: Mention): number {
  if ((role === 'opened' || role === 'alone') && isWhole) return 3;
  if (role === 'place') return 2;
  return isMarked ? 2 : 1;
}

/** With `opensUnknown`, the speaker also asked to open something that is not registered. */
function isSure(mention: Mention, opensUnknown: boolean): boolean {
  const { role, isExact, isFragment, isWhole, isMarked, hasArticle, isContained, slot } = mention;
  if (!isExact || isFragment || role === 'dismissed') return false;
  if (isMarked || role === 'subject') return isMarked;
  // "Upgrade flask in Javis" is about Javis, although nothing has that name.
  const mayBeElsewhere = isContained || opensUnknown;
  if (isInPassing(mention))
    return isWhole && !hasArticle && role !== 'object' && (role === 'opened' || !mayBeElsewhere);
  if (rankOf(mention) > 1 || (role === 'deployed' && isWhole)) return true;
  return !mayBeElsewhere && (isWhole || slot.cue !== 'none');
}

function foremost(all: readonly Mention[]): readonly Mention[] {
  const kept = preferring(all, ({ role }) => role !== 'dismissed');
  const meant = preferring(kept, (mention) => !isInPassing(mention));
  const revision = meant.findLast((mention) => rankOf(mention) === 3)?.slot.clause.revision ?? 0;
  const standing = meant.filter(({ slot }) => slot.clause.revision >= revision);
  const firstStep = standing.filter(({ slot }) => slot.clause.step === standing[0]!.slot.clause.step);
  const rank = Math.max(...firstStep.map(rankOf));
  const best = firstStep.filter((mention) => rankOf(mention) === rank);
  if (rank < 3) return preferring(best, ({ isExact }) => isExact);
  // Of two clauses that each open something, the first is done first.
  const opened = best.filter(
    ({ role, slot }) => role === 'alone' || best[0]!.role === 'alone' || slot.clause === best[0]!.slot.clause,
  );
  // "Open flask in Rivvl" may mean either.
  const places = firstStep.filter(
    ({ role, isExact, slot }) => role === 'place' && isExact && opened.some((each) => each.slot === slot),
  );
  return [...opened, ...places];
}

/** Finds the projects that an utterance names. `machines` are the keys of the registered ones. */
export function hear(utterance: string, names: readonly Name[], machines: ReadonlySet<string>): Hearing {
  const lexicon = new Lexicon(names);
  const slots = slotsOf(utterance, machines, lexicon.lengthAt);
  const mentions: Mention[] = [];
  let unmatched: Slot | undefined;
  let hasName = false;
  /** After a strong slot that names nothing known, only a correction is listened to. */
  let closed = -1;
  for (const slot of slots) {
    if (slot.clause.revision <= closed) continue;
    const found: Mention[] = mentionsIn(slot, lexicon, hasName).filter(counts);
    hasName ||= found.some((mention) => mention.role !== 'subject' && !isInPassing(mention));
    mentions.push(...found);
    if (found.length > 0 || slot.cue === 'none' || slot.mentionsOtherThing) continue;
    unmatched = slot;
    if (slot.cue === 'strong') closed = slot.clause.revision;
  }
  // "Rivvl is slow" asks for nothing, but "Rivvl needs a test for flask" names two projects.
  if (mentions.every(({ role, isMarked }) => role === 'subject' && !isMarked)) return { unmatched };

  const chosen = foremost(mentions);
  const named = chosen.flatMap(({ names: each, window }) => each.map((name) => ({ ...name, heard: window.spoken })));
  const offered = uniqueBy(named, ({ projectId }) => projectId);
  const heard = [...new Set(offered.map((name) => name.heard))].join(', ');

  return { match: { heard, isCertain: chosen.some((mention) => isSure(mention, closed >= 0)), names: offered } };
}
