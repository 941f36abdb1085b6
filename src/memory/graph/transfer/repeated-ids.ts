// An id that one file has twice. Left alone, the later item would replace the earlier without a word.
import { isDeepStrictEqual } from 'node:util';
import { warn } from '../../../base/checkpoint.ts';
import { getOrCreate, groupBy } from '../../../base/collections.ts';
import { ClewError } from '../../../base/errors.ts';
import { excerpt } from '../../../cypher/errors.ts';
import type { AddedEdge } from '../delta.ts';
import { at, defaultEdgeId, propertiesFrom } from '../ingest.ts';
import { propertiesKey } from './content-keys.ts';
import type { FileItems, Placed } from './items.ts';

function refuseRepeats(items: readonly Placed<{ id?: string | null }>[]): void {
  const firsts = new Map<string, (typeof items)[number]>();
  for (const each of items) {
    const { id } = each.item;
    if (!id) continue;
    const first = getOrCreate(firsts, id, () => each);
    if (isDeepStrictEqual(first.item, each.item)) continue;
    const advice = 'Give each its own id, remove one, or name a column that is unique with --id.';
    const fault = `The id ${excerpt(id)} is also that of ${first.place}, with other values.`;
    throw new ClewError('CONFLICT', `${each.place}: ${fault} ${advice}`);
  }
}

/** Edges with no id that join the same nodes, but differ in their properties, are parallel. Each gets its own id. */
function numberParallels(edges: readonly Placed<AddedEdge>[]): void {
  const unnamed = edges.filter(({ item }) => !item.id);
  const parallel: string[] = [];
  for (const [id, group] of groupBy(unnamed, ({ item }) => defaultEdgeId(item))) {
    if (group.length === 1) continue;
    const [, ...others] = groupBy(group, ({ item, place }) =>
      at(place, () => propertiesKey(propertiesFrom(item.properties))),
    ).values();
    others.forEach((alike, index) => {
      for (const { item } of alike) item.id = `${id}|${index + 2}`;
      parallel.push(alike[0]!.place);
    });
  }
  if (parallel.length === 0) return;
  const count = parallel.length === 1 ? '1 edge has' : `${parallel.length} edges have`;
  warn(`${count} the ends and kind of an earlier one, with other values, as at ${parallel[0]}. All are kept.`);
}

/** Each delta stands alone, since a later one is there to change what an earlier one added. */
export function settleRepeatedIds({ nodes, edges, deltas }: FileItems): void {
  const lists = deltas.map(({ place, item }) => {
    const placed = <Item>(list: string, items: Item[] | null | undefined): Placed<Item>[] =>
      (items ?? []).map((each, index) => ({ place: `${place}: ${list}[${index}]`, item: each }));
    return { nodes: placed('added_nodes', item.added_nodes), edges: placed('added_edges', item.added_edges) };
  });
  for (const list of [...lists, { nodes, edges }]) {
    refuseRepeats(list.nodes);
    refuseRepeats(list.edges);
    numberParallels(list.edges);
  }
}
