import * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import { schemaOf } from '../../memory/graph/schema.ts';
import { readQuery } from '../graph/queries.ts';
import { perform } from '../perform.ts';
import { defineView } from './view.ts';

const MAX_SNAPSHOTS = 200;
const MAX_ROWS = 500;

const graphInput = readQuery.input.pick({ snapshot_uri: true, routing: true });
const queryInput = readQuery.input.pick({ cypher: true, snapshot_uri: true, code: true, routing: true });

/** The newest snapshots of a stored graph, newest first. */
export const history = defineView(z.object({ routing: z.boolean() }), async ({ routing }, context) =>
  (await context.memory())
    .store(routing)
    .snapshots(MAX_SNAPSHOTS)
    .map(({ seq, time, uri }) => ({ seq, time, uri })),
);

export const schema = defineView(graphInput, async ({ routing, snapshot_uri: pin }, context) => {
  const { labels, relationship_types: types } = (await context.memory()).store(routing).read(schemaOf, pin);
  return { labels, types };
});

export const rows = defineView(queryInput, async (input, context) => {
  const result = await perform(readQuery, input, context).catch((error: unknown) => {
    if (!(error instanceof ClewError) || error.code !== 'READ_ONLY' || input.code) throw error;
    if (input.routing) {
      throw new ClewError(
        'READ_ONLY',
        'No query can change this graph. For notes, use "clew remember" and "clew forget".',
      );
    }
    throw new ClewError('READ_ONLY', 'The page only reads. To change the memory, use "clew cypher --write".');
  });
  return { columns: result.columns, rows: result.rows.slice(0, MAX_ROWS), total: result.row_count };
});
