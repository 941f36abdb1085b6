import { resolve } from 'node:path';
import * as z from 'zod';
import { exportLines } from '../../memory/graph/transfer/export.ts';
import { printableJson } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { AT_FLAG, NAME, refuseBoth, ROUTING, SNAPSHOT_URI } from './inputs.ts';

const FILE = z.string().min(1);
/** A backup always holds both graphs. */
const ROUTING_FLAG = '--routing';
const LEFT_OUT_OF_BACKUP = [
  'other graphs',
  'notes of the scope user',
  'rules',
  'synonyms',
  'scopes',
  'settings',
  'code snapshots',
  "views' frontiers",
];

export const exportGraph = defineOperation({
  name: 'export',
  summary: 'Print the nodes and relationships as JSON lines',
  tool: false,
  input: z.object({ snapshot_uri: SNAPSHOT_URI, routing: ROUTING }),
  run: async ({ snapshot_uri: pin, routing }, context) =>
    (await context.memory()).store(routing).read((snapshot) => [...exportLines(snapshot)], pin),
  render: (lines) => lines.join('\n'),
  command: { usage: 'graph export', flags: { snapshot_uri: AT_FLAG }, lines: (lines) => lines.map(printableJson) },
});

export const importGraph = defineOperation({
  name: 'import',
  summary: 'Add the nodes and edges of a CSV, JSON or JSONL file, in one commit',
  tool: false,
  writes: true,
  input: z.object({
    file: FILE,
    label: NAME.optional().describe('The label of the nodes that have none'),
    id: NAME.optional().describe('The column or field that holds the id (default: id)'),
    id_prefix: z.string().optional().describe("Put this before each id, to keep two tables' ids apart"),
    from_prefix: z.string().optional().describe("The prefix of from_id, where it differs from the ids'"),
    to_prefix: z.string().optional().describe('The prefix of to_id, likewise'),
    numeric: z.array(NAME).optional().describe('CSV columns that hold numbers such as 9.50, parted by commas'),
    routing: ROUTING,
  }),
  async run({ file, routing, ...options }, context) {
    const store = (await context.memory()).store(routing);
    if (routing) {
      const [option] = Object.keys(options);
      if (option) refuseBoth('routing', option);
      return (await import('../../memory/routing/import-routing.ts')).importRouting(store, file);
    }
    const { importFile } = await import('../../memory/graph/transfer/import-file.ts');
    return importFile(store, file, options, {
      id: options.id_prefix,
      from: options.from_prefix,
      to: options.to_prefix,
    });
  },
  render: (report) => JSON.stringify(report),
  command: {
    usage: 'graph import <file>',
    flags: { label: '--label <label>', id: '--id <column>', numeric: '--numeric <columns>' },
  },
});

export const backup = defineOperation({
  name: 'backup',
  summary: 'Copy the graph to one file, with its history, views, skills, routing and notes',
  tool: false,
  input: z.object({ file: FILE }),
  async run({ file }, context) {
    const { backUp } = await import('../../memory/graph/transfer/backup.ts');
    return { ...(await backUp(await context.memory(), resolve(file))), left_out: LEFT_OUT_OF_BACKUP };
  },
  render: ({ file, seq, left_out }) =>
    `Backed up to ${file}, as of commit ${seq}.\nLeft out: ${left_out.join(', ')}. "clew backup" takes those too.`,
  command: { usage: 'graph backup <file>', ignoredFlags: [ROUTING_FLAG] },
});

export const restore = defineOperation({
  name: 'restore',
  summary: 'Bring a backup back',
  tool: false,
  writes: true,
  input: z.object({ file: FILE, force: z.boolean().default(false).describe('Replace a graph that is not empty') }),
  async run({ file, force }, context) {
    const backups = await import('../../memory/graph/transfer/backup.ts');
    return backups.restore(await context.memory(), resolve(file), force);
  },
  render: ({ file, seq }) => `Restored ${file}, as of commit ${seq}.`,
  command: { usage: 'graph restore <file>', ignoredFlags: [ROUTING_FLAG] },
});

export const snapshots = defineOperation({
  name: 'snapshots',
  summary: 'List the snapshots that can be read, newest first',
  tool: false,
  input: z.object({ routing: ROUTING }),
  async run({ routing }, context) {
    const store = (await context.memory()).store(routing);
    return store
      .snapshots()
      .map(({ seq, uri, time, bytes }) => ({ seq, snapshot_id: uri, time: new Date(time).toISOString(), bytes }));
  },
  render: (list) =>
    list.map(({ seq, snapshot_id, time, bytes }) => `${seq}\t${time}\t${snapshot_id}\t${bytes} B`).join('\n'),
  command: 'graph snapshots',
});

export const compact = defineOperation({
  name: 'compact',
  summary: 'Drop all but the newest snapshots, and with them what had been deleted',
  tool: false,
  writes: true,
  input: z.object({ keep: z.int().min(1).describe('How many snapshots stay'), routing: ROUTING }),
  async run({ keep, routing }, context) {
    const store = (await context.memory()).store(routing);
    return { snapshots_dropped: store.compact(keep) };
  },
  render: ({ snapshots_dropped: count }) => `Dropped ${count} ${count === 1 ? 'snapshot' : 'snapshots'}.`,
  command: 'graph compact',
});
