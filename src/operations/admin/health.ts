import * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import { SnapshotStore } from '../../code/snapshots/snapshot-store.ts';
import { fieldLines } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { countOf } from '../process-state.ts';
import { asJsonCutting } from '../rules/json-reply.ts';
import { tuningOf } from '../rules/tuning-of.ts';
import { cachedCount } from '../search/query-cache.ts';
import { whyUnreachable } from '../search/sources.ts';

export const adminHealth = defineOperation({
  name: 'admin_health',
  summary: 'The state of the index, the cache and what was taught',
  input: z.object({}),
  async run(_input, context) {
    const tuning = await tuningOf(context);
    const warnings = [...tuning.problems(), ...tuning.links.flatMap(({ scope }) => whyUnreachable(scope) ?? [])];
    const sizes = await context.read((graph) => {
      const { files, edges } = graph.totals();
      return { indexed_files: files, chunks: graph.catalog.chunks, graph_edges: edges, cache_size: cachedCount(graph) };
    });
    const version = await SnapshotStore.use(tuning.root, (store) =>
      context.read((graph) => store.currentVersion(graph, tuning.pins.content)),
    ).catch((error: unknown) => {
      if (!(error instanceof ClewError && error.code === 'STORAGE')) throw error;
      warnings.push(error.message);
      return null;
    });
    return {
      status: warnings.length > 0 ? ('degraded' as const) : ('ok' as const),
      warnings,
      project_root: tuning.root,
      ...sizes,
      watcher: countOf(context.settings.state, 'watchedProjects') > 0,
      mvcc_version: version,
    };
  },
  render: asJsonCutting('warnings'),
  command: { usage: 'health', lines: ({ warnings: _warnings, ...state }) => fieldLines(state) },
});
