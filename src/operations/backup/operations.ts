import { join, resolve } from 'node:path';
import * as z from 'zod';
import { defineOperation } from '../operation.ts';
import { contentsOf, describeContents, TEAM_COPY_FOLDER, type Contents } from './contents.ts';

const FILE = z.string().min(1);

export interface RestoreReport extends Contents {
  file: string;
  data_dir: string;
}

export const backupAll = defineOperation({
  name: 'backup_all',
  command: 'backup <file>',
  summary: 'Copy all that you stored to one file: every graph, notes, routing, rules, synonyms, scopes and settings',
  tool: false,
  localOnly: true,
  input: z.object({ file: FILE.describe('The file to write. It replaces no file but an earlier backup') }),
  run: async ({ file }, context) => (await import('./back-up.ts')).backUpEverything(context, resolve(file)),
  render: (report) =>
    [
      `Backed up to ${report.file}: ${describeContents(report)}.`,
      ...report.left_out.map((item) => `Left out: ${item}.`),
    ].join('\n'),
});

export const restoreAll = defineOperation({
  name: 'restore_all',
  command: 'restore <file>',
  summary: 'Bring back what "clew backup" or "clew graph backup" wrote',
  tool: false,
  writes: true,
  localOnly: true,
  replacesData: true,
  input: z.object({
    file: FILE.describe('The backup'),
    force: z.boolean().default(false).describe('Replace what is stored now'),
  }),
  async run({ file: given, force }, context): Promise<RestoreReport> {
    const [file, { dataDir }] = [resolve(given), context.settings];
    const graphBackups = await import('../../memory/graph/transfer/backup.ts');
    const { finishRestore, restoreEverything } = await import('./restore.ts');
    if (graphBackups.kindOfBackup(file) !== 'graph') {
      return { file, data_dir: dataDir, ...(await restoreEverything(dataDir, file, force)) };
    }
    await finishRestore(context.settings);
    graphBackups.restore(await context.memory(), file, force);
    return { file, data_dir: dataDir, ...contentsOf([]), graphs: 1 };
  },
  render(report) {
    const push = `clew team push --data-dir "${join(report.data_dir, TEAM_COPY_FOLDER)}"`;
    const aboutTeam = report.has_team_graph
      ? `\nThe team's server was not touched. If it lost its data, run: ${push}`
      : '';
    return `Restored into ${report.data_dir}: ${describeContents(report)}.${aboutTeam}`;
  },
});
