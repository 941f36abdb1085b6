// What a question is taken to ask: some things, each with its conditions, and the ties that join them into a tree.
import type { Bound } from './comparisons.ts';
import type { Kind } from './graph-shape.ts';
import type { Period } from './periods.ts';
import type { StoredValue } from './stored-values.ts';

export type Test =
  | { kind: 'class'; classes: string[] }
  | { kind: 'has'; keys: string[] }
  | { kind: 'number'; keys: string[]; bounds: Bound[] }
  /** Without keys, of the time when it was observed. */
  | { kind: 'period'; keys: string[]; period: Period };

export interface Thing {
  /** As they were said. It has any of them. */
  labels: string[];
  /** The labels that all else said of it leaves possible, if it leaves any out. */
  possibleLabels: string[] | undefined;
  values: StoredValue[];
  tests: Test[];
  /** To search for. */
  words: string[];
  /** The "which" or "who" that asks for it. */
  askedBy: string | undefined;
  isPlural: boolean;
}

export interface Tie {
  from: Thing;
  to: Thing;
  types: string[];
  isDirected: boolean;
}

/** What the stages of a reading note on their way. */
export interface Findings {
  /** The lower, the likelier. */
  cost: number;
  isCount: boolean;
  /** Whether the words to search for were marked as a text, as by "about". */
  hasTopic: boolean;
  /** Words that the query will leave out. */
  unread: string[];
  /** A negation or an "or" without which the question would be another, so that no rows may be given. */
  blockers: string[];
  /** Sentences about what had to be guessed. */
  notices: string[];
}

export interface Reading extends Findings {
  /** The first is the answer. */
  things: Thing[];
  ties: Tie[];
}

/** The cost of a reading that the graph's shape rules out. It is more than that of taking two words for mere text. */
export const MISFIT = 4;

export function thingOf(fields: Partial<Thing> = {}): Thing {
  return {
    labels: [],
    possibleLabels: undefined,
    values: [],
    tests: [],
    words: [],
    askedBy: undefined,
    isPlural: false,
    ...fields,
  };
}

export function isNamed({ values }: Thing): boolean {
  return values.some(({ isName }) => isName);
}

/** It only describes, as "open" and "since Monday" do. */
export function isDescription(thing: Thing): boolean {
  const { labels, askedBy, values, tests, words } = thing;
  return labels.length === 0 && !askedBy && !isNamed(thing) && values.length + tests.length + words.length > 0;
}

export function kindOf({ possibleLabels: labels, values }: Thing): Kind {
  const holdings = values.flatMap((value) => value.holdings);
  const examples = holdings.filter((holding) => !labels || holding.labels.some((label) => labels.includes(label)));
  return { labels, examples: examples.map(({ node }) => node) };
}

function commonLabels({ possibleLabels: a }: Thing, { possibleLabels: b }: Thing): string[] | undefined {
  return a && b ? a.filter((label) => b.includes(label)) : (a ?? b);
}

/** Whether both can be said of one node. */
export function canMerge(a: Thing, b: Thing): boolean {
  const namesTwice = (a.labels.length > 0 && b.labels.length > 0) || (isNamed(a) && isNamed(b) && !sharesNode(a, b));
  const isAtOdds = a.values.some((value) => b.values.some((other) => excludes(value, other)));
  return !namesTwice && !isAtOdds && commonLabels(a, b)?.length !== 0;
}

/** A property that is no list has one value. */
function excludes(a: StoredValue, b: StoredValue): boolean {
  const holdings = [...a.holdings, ...b.holdings];
  const isOneProperty = holdings.every(({ key, isInList }) => key === holdings[0]!.key && !isInList);
  return isOneProperty && !a.holdings.some(({ node }) => b.holdings.some((other) => other.node === node));
}

/** As a first name and a last name do. */
function sharesNode(a: Thing, b: Thing): boolean {
  const { examples } = kindOf(b);
  return kindOf(a).examples.some((node) => examples.includes(node));
}

export function merge(into: Thing, other: Thing): void {
  into.possibleLabels = commonLabels(into, other);
  into.labels = [...into.labels, ...other.labels];
  into.values = [...into.values, ...other.values];
  into.tests = [...into.tests, ...other.tests];
  into.words = [...into.words, ...other.words];
  into.askedBy ??= other.askedBy;
  into.isPlural ||= other.isPlural;
}
