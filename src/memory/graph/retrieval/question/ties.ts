// Which relationships join two things, and which way they point.
import { preferring } from '../../../../base/collections.ts';
import { singular } from '../../../../base/inflections.ts';
import { FORMS_OF_BE, isParticiple, PEOPLE, PREPOSITIONS, roleOf } from './english.ts';
import type { GraphShape, Way } from './graph-shape.ts';
import type { VerbPhrase } from './phrases.ts';
import { kindOf, MISFIT, type Thing, type Tie } from './reading.ts';
import { hasWord } from './schema-words.ts';

const TURNED = 0.3;
const UNSPOKEN = 0.5;

export interface PricedTie extends Tie {
  cost: number;
  /** What had to be guessed. */
  notice?: string;
}

/** `auxiliaries` are the small words that lead up to the verb, which may stand before its subject. */
function isPassive({ verb, text, after }: VerbPhrase, auxiliaries: readonly string[]): boolean {
  const [word = ''] = text.toLowerCase().split(' ');
  if (roleOf(word) === 'receiver' || (after.includes('by') && isParticiple(word))) return true;
  if (!isParticiple(word) || (verb.isParticiple && verb.prepositions.length > 0)) return false;
  const [next = ''] = after;
  return (
    auxiliaries.some((each) => FORMS_OF_BE.has(each)) || (PREPOSITIONS.has(next) && !verb.prepositions.includes(next))
  );
}

/** "Ann owns" leaves no doubt about OWNS. "Ann is assigned" and "the cluster runs" do, about ASSIGNED_TO and RUNS_ON. */
function leavesNoDoubt({ verb, text, after }: VerbPhrase): boolean {
  if (verb.isNoun || verb.isParticiple || isParticiple(text.toLowerCase()) || roleOf(text.toLowerCase())) return false;
  return verb.prepositions.every((preposition) => after.includes(preposition));
}

/** Grammar gives the direction. Where it is in doubt and the graph has only the other one, that is taken. */
export function spokenTie(
  subject: Thing,
  phrase: VerbPhrase,
  object: Thing,
  auxiliaries: readonly string[],
  shape: GraphShape,
): PricedTie {
  const { types, isInverse } = phrase.verb;
  const isOutward = isPassive(phrase, auxiliaries) === isInverse;
  const tie = (isForward: boolean, cost: number): PricedTie =>
    isForward
      ? { from: subject, to: object, types, isDirected: true, cost }
      : { from: object, to: subject, types, isDirected: true, cost };
  if (!subject.possibleLabels && !object.possibleLabels && subject.values.length + object.values.length === 0)
    return tie(isOutward, 0);
  const ways = shape.waysBetween(kindOf(subject), kindOf(object)).filter(({ type }) => types.includes(type));
  if (ways.some((way) => way.isOutward === isOutward)) return tie(isOutward, 0);
  return ways.length > 0 && !leavesNoDoubt(phrase) ? tie(!isOutward, TURNED) : tie(isOutward, MISFIT);
}

function isPerson(label: string): boolean {
  return PEOPLE.has(singular(label.toLowerCase()));
}

/** For "Ann's bugs" and "the services in Berlin": whatever joins such nodes, and by choice a type with one of the `words`. */
export function unspokenTie(head: Thing, other: Thing, words: readonly string[], shape: GraphShape): PricedTie {
  const asksForPeople = head.askedBy?.startsWith('who') && !head.possibleLabels;
  let ways: readonly Way[] = shape.waysBetween(kindOf(other), kindOf(head));
  if (asksForPeople) ways = preferring(ways, ({ labels }) => labels.some(isPerson));
  ways = preferring(ways, ({ type }) => words.some((word) => word !== 'of' && hasWord(type, word)));
  const types = [...new Set(ways.map(({ type }) => type))];
  const isDirected = new Set(ways.map(({ isOutward }) => isOutward)).size === 1;
  const [from, to] = ways[0]?.isOutward ? [other, head] : [head, other];
  const tie = { from, to, types, isDirected, cost: ways.length > 0 ? UNSPOKEN : MISFIT };
  if (ways.length === 0 || (isDirected && types.length === 1)) return tie;
  return {
    ...tie,
    notice: `The question names no relationship, so ${types.join(' or ')} counts${isDirected ? '' : ', in either direction'}.`,
  };
}
