// From one sense for each word to phrases: "open critical bugs" is one thing, and "more than 10 votes" one test.
import { singular } from '../../../../base/inflections.ts';
import { isTemporal } from '../../../../cypher/temporal/types.ts';
import {
  ARTICLES,
  ASKING_WORDS,
  CONJUNCTIONS,
  FAILURE,
  FORMS_OF_BE,
  FORMS_OF_HAVE,
  NAMING_CUES,
  NEGATION,
  PREPOSITIONS,
} from './english.ts';
import type { GraphShape } from './graph-shape.ts';
import { canMerge, isNamed, merge, MISFIT, thingOf, type Findings, type Test, type Thing } from './reading.ts';
import type { Verb } from './schema-words.ts';
import { CONFIDENCE, type Mention } from './senses.ts';
import type { StoredValue } from './stored-values.ts';

/** `before` holds the small words since the last phrase. */
export interface ThingPhrase {
  thing: Thing;
  before: string[];
  text: string;
}

export interface VerbPhrase {
  verb: Verb;
  before: string[];
  /** The small words up to the next phrase. */
  after: string[];
  text: string;
}

export type Phrase = ThingPhrase | VerbPhrase;

/** A mention that says something. It may have taken in the property that it is about. */
type Item = Mention & { before: string[]; of?: string[] };

function itemsOf(mentions: readonly Mention[], findings: Findings): { items: Item[]; closing: string[] } {
  const items: Item[] = [];
  let before: string[] = [];
  for (const mention of mentions) {
    // After a thing, "which" and "who" only start a clause about it.
    const asks =
      mention.kind === 'small' && ASKING_WORDS.has(mention.lower) && (items.at(-1)?.kind ?? 'verb') === 'verb';
    if (mention.kind === 'unread') findings.unread.push(mention.text);
    else if (mention.kind === 'small' && !asks) before.push(mention.lower);
    else {
      items.push({ ...mention, before });
      before = [];
    }
  }
  return { items, closing: before };
}

/** A negation is harmless only within a text that is searched for, as in "the bug where sync doesn't resume". */
function withoutNegations(items: readonly Item[], findings: Findings): Item[] {
  return items.filter((item, at) => {
    if (item.kind === 'value' && item.value.isName && item.before.at(-1) === 'but') findings.blockers.push('but');
    if (item.kind !== 'negation') return true;
    const [previous, rest] = [items[at - 1], items.slice(at + 1)];
    const isFailure = FAILURE.test(item.lower);
    const hasSubject = previous?.kind === 'text' || (previous?.kind === 'value' && previous.before.includes('where'));
    const isInText =
      NEGATION.test(item.lower) &&
      (previous ? hasSubject : isFailure) &&
      rest.every(({ kind, before }) => (kind === 'text' || kind === 'negation') && !before.includes('about'));
    (isInText ? findings.unread : findings.blockers).push(item.text);
    // In "cannot open files", it is likelier that "open" is no status.
    if (isFailure && !isInText) findings.cost += MISFIT / 2;
    return false;
  });
}

function isDated(key: string, shape: GraphShape): boolean {
  const example = shape.exampleOf(key);
  return isTemporal(example) || (typeof example === 'string' && /^\d{4}-\d\d-\d\d/.test(example));
}

function isNumeric(key: string, shape: GraphShape): boolean {
  return key === CONFIDENCE || ['number', 'bigint', 'undefined'].includes(typeof shape.exampleOf(key));
}

/** The item as it is said of these properties, if it can be. */
function saidOf(item: Item, keys: readonly string[], shape: GraphShape): Item | undefined {
  if (item.of) return undefined;
  if (item.kind === 'value') {
    const holdings = item.value.holdings.filter(({ key }) => keys.includes(key));
    return holdings.length > 0 ? { ...item, of: [...keys], value: { ...item.value, holdings } } : undefined;
  }
  if (item.kind !== 'comparison' && item.kind !== 'period') return undefined;
  const of = keys.filter((key) => (item.kind === 'period' ? isDated : isNumeric)(key, shape));
  return of.length > 0 ? { ...item, of } : undefined;
}

/** "status is open", "created before 2020", "10 votes", "confidence above 0.2 and below 0.5". */
function withKeysApplied(items: readonly Item[], shape: GraphShape, findings: Findings): Item[] {
  const applied: Item[] = [];
  for (const item of items) {
    const last = applied.at(-1);
    const isClose = item.before.every((word) => FORMS_OF_BE.has(word) || /^(?:of|in|on|at|to|by|equals?)$/.test(word));
    let joined: Item | undefined;
    if (last?.kind === 'key' && isClose) joined = saidOf(item, last.keys, shape);
    else if (last && item.kind === 'key' && item.before.length === 0) joined = saidOf(last, item.keys, shape);
    if (joined) applied[applied.length - 1] = { ...joined, before: last!.before };
    else if (last?.kind === item.kind && last.of && /^(?:and|but)$/.test(item.before.join())) {
      applied.push(saidOf(item, last.of, shape) ?? item);
    } else applied.push(item);
    if (!joined && last?.kind === 'key' && isClose && item.kind === 'period') findings.unread.push(last.text);
  }
  return applied.filter((item) => {
    if (item.kind !== 'comparison' || item.of) return true;
    findings.unread.push(item.text);
    findings.cost += item.length * MISFIT * 0.4;
    return false;
  });
}

function eitherValue(a: StoredValue, b: StoredValue): StoredValue | undefined {
  if (!a.holdings.some(({ key }) => b.holdings.some((other) => other.key === key))) return undefined;
  return {
    holdings: [...a.holdings, ...b.holdings],
    isName: a.isName,
    words: [...a.words, ...b.words],
    reach: a.reach + b.reach,
    isSampled: a.isSampled || b.isSampled,
  };
}

function either(a: Item, b: Item): Item | undefined {
  if (a.kind === 'label' && b.kind === 'label') return { ...a, labels: [...a.labels, ...b.labels] };
  if (a.kind === 'class' && b.kind === 'class') return { ...a, classes: [...a.classes, ...b.classes] };
  if (a.kind !== 'value' || b.kind !== 'value') return undefined;
  const value = eitherValue(a.value, b.value);
  return value && { ...a, value };
}

/** "bugs and tasks", "open or blocked". After "both", each has to hold. */
function withAlternatives(items: readonly Item[], findings: Findings): Item[] {
  const joined: Item[] = [];
  for (const item of items) {
    const last = joined.at(-1);
    const isOr = item.before.includes('or');
    const isListed =
      item.before.some((word) => CONJUNCTIONS.has(word)) &&
      item.before.every((word) => CONJUNCTIONS.has(word) || ARTICLES.has(word) || (isOr && PREPOSITIONS.has(word)));
    const both = last && isListed && !last.before.includes('both') ? either(last, item) : undefined;
    if (both) joined[joined.length - 1] = both;
    else joined.push(item);
    if (!both && isOr && !(item.kind === 'text' && last?.kind === 'text')) {
      findings.blockers.push('or');
      findings.cost += 1;
    }
    const couldBeBoth =
      both?.kind === 'value' && (both.value.isName || both.value.holdings.some(({ isInList }) => isInList));
    if (couldBeBoth && item.before.includes('and')) {
      findings.notices.push('"and" was read as either of the two. Say "both" for what holds of each.');
    }
  }
  return joined;
}

function tested(test: Test, keys: readonly string[], shape: GraphShape): Thing {
  const isOpen = keys.length === 0 || keys.includes(CONFIDENCE);
  return thingOf({ tests: [test], possibleLabels: isOpen ? undefined : shape.labelsWith(keys) });
}

function valued(value: StoredValue, shape: GraphShape): Thing {
  const seen = value.holdings.flatMap(({ labels }) => labels);
  // Labels that the sample missed may have a common value too.
  const unseen = value.isSampled && !value.isName ? shape.labelsWith(value.holdings.map(({ key }) => key)) : [];
  const isOpen = value.holdings.some(({ labels }) => labels.length === 0);
  return thingOf({ values: [value], possibleLabels: isOpen ? undefined : [...new Set([...seen, ...unseen])] });
}

export function isHeld(before: readonly string[]): boolean {
  return before.some((word) => word === 'with' || word === 'whose' || FORMS_OF_HAVE.has(word));
}

function thingFrom(item: Item, shape: GraphShape): Thing {
  const keys = item.of ?? [];
  switch (item.kind) {
    case 'label':
      return thingOf({
        labels: item.labels,
        possibleLabels: item.labels,
        isPlural: singular(item.lower) !== item.lower,
      });
    case 'value':
      // "With the code DEU" describes a thing that has been spoken of.
      return valued(item.of && isHeld(item.before) ? { ...item.value, isName: false } : item.value, shape);
    case 'key':
      return tested({ kind: 'has', keys: item.keys }, item.keys, shape);
    case 'comparison':
      return tested({ kind: 'number', keys, bounds: item.bounds }, keys, shape);
    case 'period':
      return tested({ kind: 'period', keys, period: item.period }, keys, shape);
    case 'class':
      return thingOf({ tests: [{ kind: 'class', classes: item.classes }] });
    case 'text':
      return thingOf({ words: [item.text] });
    default:
      return thingOf({ askedBy: item.kind === 'count' ? 'which' : item.lower });
  }
}

/** Whether two neighbours are one noun phrase. "The services billing calls" are not called billing. */
function isOnePhrase(left: Thing, { thing: right, before }: ThingPhrase): boolean {
  if (!canMerge(left, right) || right.askedBy) return false;
  if (before.some((word) => NAMING_CUES.has(word))) return true;
  if (left.askedBy) {
    const isClose = before.every((word) => word === 'of' || ARTICLES.has(word));
    return isClose && /^wh(?:at|ich)$/.test(left.askedBy) && (!isNamed(right) || right.labels.length > 0);
  }
  if (before.length > 0) return false;
  const [name, other] = isNamed(left) ? [left, right] : [right, left];
  return !isNamed(name) || !(other.words.length > 0 || (other.isPlural && name.labels.length === 0));
}

export function phrasesOf(mentions: readonly Mention[], shape: GraphShape, findings: Findings): Phrase[] {
  const { items: said, closing } = itemsOf(mentions, findings);
  const items = withAlternatives(withKeysApplied(withoutNegations(said, findings), shape, findings), findings);
  const phrases: Phrase[] = [];
  // From the right, since an adjective belongs to the noun after it.
  for (const item of items.toReversed()) {
    const { before, text } = item;
    const [next] = phrases;
    findings.isCount ||= item.kind === 'count';
    findings.hasTopic ||= item.kind === 'text' && item.isTopic;
    if (item.kind === 'value' && item.isVague)
      findings.notices.push(`"${text}" is a part of several names, and all of them count.`);
    if (item.kind === 'verb') {
      phrases.unshift({ verb: item.verb, before, after: next?.before ?? closing, text });
      continue;
    }
    const thing = thingFrom(item, shape);
    if (next && 'thing' in next && isOnePhrase(thing, next)) {
      merge(thing, next.thing);
      phrases[0] = { thing, before, text: thing.askedBy ? next.text : `${text} ${next.text}` };
    } else phrases.unshift({ thing, before, text });
  }
  return phrases;
}
