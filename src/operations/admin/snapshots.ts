import * as z from 'zod';
import { counted } from '../../base/counts.ts';
import { ClewError } from '../../base/errors.ts';
import { oneLine } from '../../base/one-line.ts';
import { startOf } from '../../base/shorten.ts';
import { indexPathOf } from '../../code/files/written-path.ts';
import { removeCheckout } from '../../code/snapshots/check-out.ts';
import { SnapshotStore } from '../../code/snapshots/snapshot-store.ts';
import { valueIn } from '../../tuning/config.ts';
import { refuseDamaged } from '../../tuning/stored-file.ts';
import { inColumns, linesOr } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { mostThatFit, REPLY_LIMIT } from '../reply.ts';
import { textInput } from '../rules/inputs.ts';
import { asJson, asJsonCutting } from '../rules/json-reply.ts';
import { tuningOf } from '../rules/tuning-of.ts';
import { configOf } from '../settings.ts';

const ROOM_FOR_FIELDS = 100;

export interface SnapshotContents {
  version?: number;
  files?: number;
  chunks?: number;
  changed?: string[];
  text?: string;
  /** Where the text goes on, in characters, if it does. */
  next_offset?: number;
}

export const snapshotCreate = defineOperation({
  name: 'snapshot_create',
  summary: 'Pin the code as it is. search and codegraph_explore then take snapshot: version',
  writes: true,
  input: z.object({}),
  async run(_input, context) {
    const tuning = await tuningOf(context);
    const { pins } = tuning;
    return SnapshotStore.use(tuning.root, async (store) => {
      refuseDamaged(pins);
      // A data folder that can't be written to must show before anything is pinned.
      await pins.update((highest) => highest);
      const { version, files, chunks } = await context.read((graph) =>
        store.pin(graph, store.currentVersion(graph, pins.content)),
      );
      await pins.update((highest) => Math.max(highest, version));
      const config = configOf(context.settings, tuning.config.content);
      for (const folder of store.keepNewest(valueIn(config, 'max_snapshots'))) {
        context.resources.closeProject(folder);
        await removeCheckout(folder);
      }
      return { version, files, chunks };
    });
  },
  render: asJson,
  command: {
    usage: 'snapshots create',
    summary: 'Pin the code as it is. explore and search then take --snapshot VERSION',
    lines: ({ version, files }) => [`Pinned ${counted(files, 'file')} as version ${version}.`],
  },
});

function pageOf(text: string, offset: number): SnapshotContents {
  const page = (length: number): string => text.slice(offset, offset + length);
  const fitting = mostThatFit(REPLY_LIMIT, (length) => asJson(page(length)).length < REPLY_LIMIT - ROOM_FOR_FIELDS);
  const shown = startOf(text.slice(offset), fitting);
  const end = offset + shown.length;
  return end < text.length ? { text: shown, next_offset: end } : { text: shown };
}

function renderContents({ changed = [], text, next_offset }: SnapshotContents): string {
  if (text === undefined) return changed.map(oneLine).join('\n') || 'Nothing has changed since.';
  return next_offset === undefined ? text.replace(/\n$/, '') : `${text}\n… --offset ${next_offset} prints more.`;
}

export const snapshotRead = defineOperation({
  name: 'snapshot_read',
  summary: "What changed since a snapshot, or a file's text in it",
  input: z.object({
    version: z.int().meta({ help: 'As snapshot_create gave it' }),
    file: textInput(4096).optional().meta({ help: "A path from the project's root" }),
    offset: z.int().min(0).default(0).meta({ help: "A cut text's next_offset" }),
  }),
  async run({ version, file, offset }, context) {
    const { root } = await tuningOf(context);
    return SnapshotStore.use(root, async (store): Promise<SnapshotContents> => {
      const { files, chunks } = store.require(version);
      if (!file) {
        return { version, files, chunks, changed: await context.read((graph) => store.changedSince(version, graph)) };
      }
      const text = store.textAt(version, indexPathOf(root, file));
      if (text !== undefined) return pageOf(text, offset);
      throw new ClewError('NOT_FOUND', `Snapshot ${version} has no file ${file}. Give a path from the project's root.`);
    });
  },
  render: asJsonCutting('changed'),
  command: { usage: 'snapshots read <version> [file]', render: renderContents },
});

export const snapshotStatus = defineOperation({
  name: 'snapshot_status',
  summary: 'The current version and the snapshots',
  input: z.object({}),
  async run(_input, context) {
    const tuning = await tuningOf(context);
    return SnapshotStore.use(tuning.root, (store) =>
      context.read((graph) => ({
        current_version: store.currentVersion(graph, tuning.pins.content),
        snapshots: store.list().map(({ version, createdAt }) => ({
          version,
          created_at: createdAt,
          delta_files: store.changedSince(version, graph).length,
        })),
      })),
    );
  },
  render: asJson,
  command: {
    usage: 'snapshots list',
    summary: 'List the snapshots, and how many files have changed since each',
    lines: ({ snapshots }) => {
      const rows = snapshots.map((each) => [
        String(each.version),
        each.created_at,
        `${counted(each.delta_files, 'file')} changed`,
      ]);
      return linesOr(inColumns(rows), 'No snapshots.');
    },
  },
});
