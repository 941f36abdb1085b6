// The store indexes only the words of nodes. So those of relationships are found by a scan, if any type has text.
import type { RelationshipContent } from '../store/content.ts';
import type { Snapshot } from '../store/snapshot.ts';
import type { State } from '../store/state.ts';
import { countTerms, textOf } from '../store/text-terms.ts';

export interface RelationshipPosting {
  id: number;
  ends: [start: number, end: number];
  count: number;
  length: number;
}

type Postings = Map<string, RelationshipPosting[]>;

/** One question asks several times, and a snapshot lasts no longer than it does. */
const known = new WeakMap<State, Postings>();

function candidatesIn(snapshot: Snapshot, terms: readonly string[]): Iterable<[number, RelationshipContent]> {
  const types = [...snapshot.usage('type')].filter(([, { properties }]) =>
    properties.some((key) => !key.startsWith('_')),
  );
  // But for its last letters, a stem is how its word starts: battery gives batteri, and ability abil.
  const fragments = terms.map((term) => term.slice(0, Math.max(term.length - 2, Math.min(term.length - 1, 3), 1)));
  return types.length === 0
    ? []
    : snapshot.relationshipsWith(
        types.map(([type]) => type),
        fragments,
      );
}

/** A write's own relationships are in no table yet. */
function* allIn(state: State): Generator<[number, RelationshipContent]> {
  for (const node of state.nodeIds()) {
    for (const { id } of state.links(node, 'out', [])) yield [id, state.relationship(id)!];
  }
}

export function relationshipPostings(state: State, terms: readonly string[]): Postings {
  const isCommitted = state === state.snapshot;
  const postings: Postings = known.get(state) ?? new Map();
  const fresh: Postings = new Map(terms.flatMap((term) => (postings.has(term) ? [] : [[term, []]])));
  if (fresh.size > 0) {
    for (const [id, { start, end, properties }] of isCommitted
      ? candidatesIn(state.snapshot, [...fresh.keys()])
      : allIn(state)) {
      const { counts, length } = countTerms(textOf(properties));
      for (const [term, count] of counts) fresh.get(term)?.push({ id, ends: [start, end], count, length });
    }
  }
  for (const [term, found] of fresh) postings.set(term, found);
  if (isCommitted) known.set(state, postings);
  return new Map(terms.map((term) => [term, postings.get(term)!]));
}
