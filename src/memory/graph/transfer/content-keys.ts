// Texts that are equal just when the contents that they stand for are.
import { compareText } from '../../../base/collections.ts';
import { toExactJson } from '../../../cypher/json.ts';
import type { Properties } from '../../../cypher/values.ts';

export interface Labelled {
  readonly labels: readonly string[];
  readonly properties: Properties;
}

export interface Linked {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly properties: Properties;
}

export function propertiesKey(properties: Properties): string {
  const entries = [...properties].sort(([a], [b]) => compareText(a, b));
  return JSON.stringify(entries.map(([key, value]) => [key, toExactJson(value)]));
}

export function labelsKey({ labels }: Labelled): string {
  return JSON.stringify(labels.toSorted());
}

export function nodeKey(node: Labelled): string {
  return labelsKey(node) + propertiesKey(node.properties);
}

/** `nameOf` says what to call each end. */
export function relationshipKey(link: Linked, nameOf: (node: number) => number | string = Number): string {
  return JSON.stringify([link.type, nameOf(link.start), nameOf(link.end)]) + propertiesKey(link.properties);
}
