/** Only the command line offers these, so that no agent can start a download. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { counted, figure } from '../../base/counts.ts';
import { readSettings } from '../../code/files/git-layout.ts';
import { failureFile, meaningFolder, placeOf, readSetup } from '../../meaning/setup.ts';
import { turnOff, turnOn } from '../../meaning/switch.ts';
import { withoutVectors } from '../../meaning/vector-store.ts';
import { folderOf } from '../../memory/graph/location.ts';
import { defineOperation } from '../operation.ts';
import type { Settings } from '../settings.ts';
import { noteFoldersOf } from '../../memory/notes/any-notes.ts';
import { makeVectorsInBackground } from './background.ts';
import { MemoryTexts } from './memory-texts.ts';

export type MeaningStatus =
  | { on: false }
  | {
      on: true;
      model: string;
      folder: string;
      bytes: number;
      /** The distinct texts of the memory's notes and nodes, and how many of them have no vector yet. */
      texts: number;
      pending: number;
      /** Why the last making of vectors stopped. */
      failure?: string;
    };

function bytesIn(folder: string): number {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const entries = paths.map((path) => statSync(join(folder, path), { throwIfNoEntry: false }));
  return entries.reduce((sum, stats) => sum + (stats?.isFile() ? stats.size : 0), 0);
}

function statusOf(settings: Settings): MeaningStatus {
  const setup = readSetup(settings.dataDir);
  if (!setup) return { on: false };
  const [place, folder] = [placeOf(settings.dataDir, setup.id), meaningFolder(settings.dataDir)];
  const memory = new MemoryTexts(folderOf(settings), noteFoldersOf(settings));
  try {
    const texts = memory.all();
    const [pending, failure] = [withoutVectors(place, texts).length, readSettings(failureFile(place))];
    if (pending > 0) makeVectorsInBackground(settings);
    const bytes = bytesIn(folder);
    return { on: true, model: setup.model, folder, bytes, texts: texts.length, pending, ...(failure && { failure }) };
  } finally {
    memory.close();
  }
}

function renderStatus(status: MeaningStatus): string {
  if (!status.on) return 'Meaning is off. "clew meaning on" downloads a small model for recall and graph_rag.';
  const { model, folder, bytes, texts, pending, failure } = status;
  const progress = `Vectors: ${figure(texts - pending)} of ${counted(texts, 'text')} of notes and nodes.`;
  return [
    `Meaning is on for recall and graph_rag, with ${model}.`,
    `It takes ${Math.round(bytes / 1e6)} MB in ${folder}.`,
    pending > 0 ? `${progress} The rest are being made in the background.` : progress,
    ...(failure ? [`The last try failed: ${failure} "clew meaning on" may mend it.`] : []),
  ].join('\n');
}

const meaningStatus = defineOperation({
  name: 'meaning_status',
  summary: 'Say whether meaning is on, and how many vectors are made',
  tool: false,
  input: z.object({}),
  run: async (_input, { settings }) => statusOf(settings),
  render: renderStatus,
  command: { usage: 'meaning status', isDefault: true },
});

const meaningOn = defineOperation({
  name: 'meaning_on',
  summary: "Download an embedding model and its runtime into Clew's data folder, or take the model from a folder",
  tool: false,
  writes: true,
  localOnly: true,
  input: z.object({
    model: z
      .string()
      .trim()
      .min(1, 'is empty')
      .max(4096)
      .optional()
      .describe('A name on Hugging Face, or a folder (default: Xenova/all-MiniLM-L6-v2)'),
  }),
  async run({ model }, { settings }) {
    await turnOn(settings.dataDir, model);
    return statusOf(settings);
  },
  render: renderStatus,
  command: 'meaning on [model]',
});

const meaningOff = defineOperation({
  name: 'meaning_off',
  summary: 'Remove the model, its runtime and the vectors',
  tool: false,
  writes: true,
  localOnly: true,
  input: z.object({}),
  async run(_input, { settings }) {
    await turnOff(settings.dataDir);
    return statusOf(settings);
  },
  render: () => 'Meaning is off, and its files are removed.',
  command: 'meaning off',
});

export const MEANING_OPERATIONS = [meaningOn, meaningOff, meaningStatus] as const;
