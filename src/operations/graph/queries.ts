import * as z from 'zod';
import { readGraph, writeGraph } from '../../memory/graph/queries.ts';
import { defineOperation } from '../operation.ts';
import { OFFSET, PARAMS, queryOptionsOf, refuseBoth, ROUTING, SNAPSHOT_URI, TIMEOUT } from './inputs.ts';
import { renderRows, rowsFrom, type Rows } from './replies.ts';

export interface QueryReply extends Rows {
  /** Null for the code index, which keeps no history. */
  snapshot_id: string | null;
  columns: string[];
}

const CYPHER = z.string().meta({ alias: 'query' });

// Neither has a command of its own: `clew cypher` runs them, for one statement after another.
export const readQuery = defineOperation({
  name: 'read_query',
  summary: 'Run an openCypher query that only reads graph memory, or with code, the code index',
  input: z.object({
    cypher: CYPHER,
    params: PARAMS,
    snapshot_uri: SNAPSHOT_URI,
    code: z.boolean().optional().describe("Query the project's files and symbols"),
    routing: ROUTING,
    offset: OFFSET,
    timeout_ms: TIMEOUT,
  }),
  async run(input, context): Promise<QueryReply> {
    const { cypher, snapshot_uri: pin, code, routing, offset } = input;
    const options = queryOptionsOf(input);
    if (!code) {
      const { uri, columns, rows } = readGraph((await context.memory()).store(routing), cypher, options, pin);
      return { snapshot_id: uri, columns: [...columns], ...rowsFrom(rows, offset) };
    }
    if (routing || pin !== undefined) refuseBoth('code', routing ? 'routing' : 'a snapshot');
    const { queryCode } = await import('../../code/cypher/query-code.ts');
    const { columns, rows } = await context.read((graph) => queryCode(graph, cypher, options));
    return { snapshot_id: null, columns: [...columns], ...rowsFrom(rows, offset) };
  },
  render: (output) => renderRows(output),
});

export const writeQuery = defineOperation({
  name: 'write_query',
  summary: 'Change graph memory with openCypher, in one commit. Also CREATE or DROP an INDEX or CONSTRAINT',
  writes: true,
  input: z.object({ cypher: CYPHER, params: PARAMS, timeout_ms: TIMEOUT }),
  async run(input, context) {
    const { graph } = await context.memory();
    const { uri, columns, rows, stats } = writeGraph(graph, input.cypher, queryOptionsOf(input));
    return {
      snapshot_id: uri,
      columns: [...columns],
      ...rowsFrom(rows, 0),
      stats: {
        nodes_created: stats.nodesCreated,
        nodes_deleted: stats.nodesDeleted,
        edges_created: stats.relationshipsCreated,
        edges_deleted: stats.relationshipsDeleted,
        properties_set: stats.propertiesSet,
      },
    };
  },
  render: (output) => renderRows(output, false),
});
