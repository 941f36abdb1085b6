// The paths that go with an answer, those that bear most on the question first.
import { toJson, type Json } from '../../../cypher/json.ts';
import { Path } from '../../../cypher/values.ts';
import { NodeHandle, RelationshipHandle } from '../handles.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { firstOf } from './question/graph-shape.ts';

const MOST_PATHS = 50;
const LINKS_PER_ROW = 15;

/** The first of each list, then the second of each, so that one hub does not crowd the other rows out. */
export function inTurns<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const placed = lists.flatMap((list) => list.map((item, place) => ({ item, place })));
  return placed.toSorted((a, b) => a.place - b.place).map(({ item }) => item);
}

/**
 * `matched` are the relationships by which the rows were found, and `worded` those that hold words of the question.
 * After them come the relationships among the rows, and then the rows' others.
 */
export function evidenceFor(
  snapshot: Snapshot,
  rows: readonly number[],
  matched: readonly number[],
  worded: readonly number[],
): Json[] {
  const isRow = (node: number): boolean => rows.includes(node);
  const touchesRow = (id: number): boolean => {
    const { start, end } = snapshot.relationship(id)!;
    return isRow(start) || isRow(end);
  };
  const around = inTurns(rows.map((row) => firstOf(snapshot.links(row, 'both', []), LINKS_PER_ROW)));
  const among = around.filter(({ start, end }) => isRow(start) && isRow(end));
  const ids = new Set([...matched, ...worded.filter(touchesRow), ...[...among, ...around].map(({ id }) => id)]);
  return firstOf(ids, MOST_PATHS).map((id) => {
    const { type, start, end } = snapshot.relationship(id)!;
    const ends = isRow(end) && !isRow(start) ? [end, start] : [start, end];
    const relationship = new RelationshipHandle(snapshot, { id, type, start, end });
    return toJson(
      new Path(
        ends.map((node) => new NodeHandle(snapshot, node)),
        [relationship],
      ),
    );
  });
}
