import * as z from 'zod';
import { counted } from '../../base/counts.ts';
import { hasIndexFolder, indexFolderFor, ownIndexFolderOf } from '../../code/files/index-folder.ts';
import { tellServersToStop } from '../../code/files/served-indexes.ts';
import type { Project } from '../../code/project.ts';
import type { GraphTotals } from '../../code/store/code-graph.ts';
import { findRoot, refuseBroadFolder, requireFolder } from '../location.ts';
import { refuseLosingHeldNotes, takeOverHeldNotes } from '../notes/held-notes.ts';
import { defineOperation } from '../operation.ts';
import { describeTotals } from './status.ts';

export interface IndexReport extends GraphTotals {
  root: string;
  skipped: number;
  milliseconds: number;
  /** If there was nothing to index, why. */
  emptyBecause: string | undefined;
}

async function report(project: Project, build: () => Promise<unknown>): Promise<IndexReport> {
  const startedAt = Date.now();
  await build();
  const { root } = project;
  const totals = await project.read(
    (graph) => ({ ...graph.totals(), skipped: graph.files().filter((file) => file.skipped).length }),
    { changedPaths: [] },
  );
  const emptyBecause =
    totals.files === 0 ? (await import('../../code/files/list-project.ts')).explainEmptyListing(root) : undefined;
  return { root, ...totals, milliseconds: Date.now() - startedAt, emptyBecause };
}

function renderReport(indexed: IndexReport): string {
  const { root, skipped, milliseconds, emptyBecause } = indexed;
  if (emptyBecause) return `Nothing to index. ${emptyBecause}`;
  const aboutSkipped = skipped > 0 ? ` Skipped ${counted(skipped, 'file')}: see "clew status".` : '';
  return `Indexed ${root} in ${(milliseconds / 1000).toFixed(1)} s: ${describeTotals(indexed)}.${aboutSkipped}`;
}

const sayNothing = (): string => '';

export const init = defineOperation({
  name: 'init',
  summary: 'Index a folder, keeping the index in its .clew/',
  tool: false,
  input: z.object({ force: z.boolean().default(false).describe('Index even a home or root folder') }),
  async run({ force }, context) {
    const root = requireFolder(context.location.folder);
    if (!force) refuseBroadFolder(root);
    const project = await context.resources.project(root);
    const { clonesOf } = await import('../clones.ts');
    const indexed = await report(project, () => project.refresh({ clones: () => clonesOf(context.settings, root) }));
    await (await import('../routing/register-folder.ts')).registerFolder(context, root);
    return indexed;
  },
  render: renderReport,
  command: {
    usage: 'init [project]',
    flags: { force: '-f, --force' },
    ignoredFlags: ['-y, --yes', '-i, --index'],
    renderQuietly: sayNothing,
  },
});

export const index = defineOperation({
  name: 'index',
  summary: 'Build the index anew',
  tool: false,
  input: z.object({}),
  async run(_input, context) {
    const project = await context.project();
    return report(project, () => project.rebuild());
  },
  render: renderReport,
  command: { usage: 'index [project]', ignoredFlags: ['-f, --force'], renderQuietly: sayNothing },
});

export const sync = defineOperation({
  name: 'sync',
  summary: 'Bring the index up to date, as every query does by itself',
  tool: false,
  input: z.object({}),
  run: async (_input, context) => (await context.project()).refresh(),
  render: ({ changed, removed }) =>
    changed + removed === 0 ? 'The index is up to date.' : `Indexed ${counted(changed, 'file')}, removed ${removed}.`,
  command: { usage: 'sync [project]', renderQuietly: sayNothing },
});

export const uninit = defineOperation({
  name: 'uninit',
  summary: 'Remove the index. Graph memory stays',
  tool: false,
  input: z.object({}),
  async run(_input, context) {
    const { location, resources } = context;
    const root = findRoot(location) ?? requireFolder(location.folder);
    await takeOverHeldNotes(context, root);
    refuseLosingHeldNotes(ownIndexFolderOf(root));
    resources.closeProject(root);
    const { removeIndex } = await import('../../code/store/remove-index.ts');
    const removed: string[] = [];
    // A project that was once read-only may have an index in the cache as well as its own.
    while (hasIndexFolder(root) && !removed.includes(indexFolderFor(root))) {
      const folder = indexFolderFor(root);
      tellServersToStop(folder);
      await removeIndex(folder);
      removed.push(folder);
    }
    return { root, removed };
  },
  render: ({ root, removed }) => (removed.length > 0 ? `Removed ${removed.join(' and ')}.` : `No index in ${root}.`),
  command: { usage: 'uninit [project]', ignoredFlags: ['-y, --yes', '-f, --force'] },
});
