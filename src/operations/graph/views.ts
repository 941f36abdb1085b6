import * as z from 'zod';
import { createView, dropView, pollView, type ViewStatus } from '../../memory/graph/views.ts';
import { inColumns, linesOr } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { NAME, OFFSET, PARAMS, queryOptionsOf, TIMEOUT } from './inputs.ts';
import { renderJson, renderRows, rowsFrom } from './replies.ts';
import { rowLines } from './row-formats.ts';

const viewLines = ({ rows, frontier }: ViewStatus): string[] => [...rowLines(rows), `Frontier: ${frontier}`];

export const createLiveView = defineOperation({
  name: 'create_live_view',
  summary: 'Store a read query under a name, to poll with live_view_status',
  writes: true,
  input: z.object({
    name: NAME,
    query: z.string().meta({ description: 'openCypher', alias: 'cypher' }),
    params: PARAMS,
    timeout_ms: TIMEOUT,
  }),
  order: ['name', 'query'],
  async run(input, context) {
    const { params, limits } = queryOptionsOf(input);
    const status = createView(await context.memory(), input.name, input.query, params, limits);
    return { name: input.name, ...status, ...rowsFrom(status.rows, 0) };
  },
  render: (output) => renderRows(output),
  command: { usage: 'views add <name> <query>', summary: 'Store a read query under a name', lines: viewLines },
});

export const liveViewStatus = defineOperation({
  name: 'live_view_status',
  summary: "Get a live view's rows, and its frontier, which rises only when they have changed",
  input: z.object({ name: NAME, offset: OFFSET, timeout_ms: TIMEOUT }),
  async run({ name, offset, timeout_ms: deadline }, context) {
    const status = pollView(await context.memory(), name, { deadline });
    return { name, ...status, ...rowsFrom(status.rows, offset) };
  },
  render: (output) => renderRows(output),
  command: { usage: 'views show <name>', lines: viewLines },
});

export const listLiveViews = defineOperation({
  name: 'list_live_views',
  summary: 'List the live views',
  input: z.object({}),
  async run(_input, context) {
    const views = (await context.memory()).graph.read(({ definitions }) => [...definitions.view]);
    const listed = views.map(([name, { query, params }]) => ({ name, query, params: structuredClone(params) }));
    return { views: listed, untrusted: true };
  },
  render: (output) => renderJson(output),
  command: {
    usage: 'views list',
    lines: ({ views }) => linesOr(inColumns(views.map(({ name, query }) => [name, query])), 'No views.'),
  },
});

export const dropLiveView = defineOperation({
  name: 'drop_live_view',
  summary: 'Remove a live view',
  writes: true,
  input: z.object({ name: NAME }),
  async run({ name }, context) {
    dropView(await context.memory(), name);
    return { dropped: true };
  },
  render: (output) => renderJson(output),
  command: { usage: 'views rm <name>', lines: () => ['Removed the view.'] },
});
