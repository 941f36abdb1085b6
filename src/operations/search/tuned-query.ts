import { basename } from 'node:path';
import { HAS_CHINESE } from '../../base/terms.ts';
import type { Guidance } from '../../code/retrieval/steering.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { type Config, valueIn } from '../../tuning/config.ts';
import { mayBeTuned } from '../../tuning/locations.ts';
import type { Rule } from '../../tuning/rule.ts';
import { identityOf } from '../checkout.ts';
import type { Context } from '../context.ts';
import { requireRoot } from '../location.ts';
import { configOf } from '../settings.ts';

/** A project, or a snapshot of one, that a query is put to. */
export interface QueriedProject {
  /** Its scope's id. */
  id: string;
  /** Resolves to nothing if it is a linked project that can't be reached. */
  read<Result>(work: (graph: CodeGraph) => Result): Promise<Result | undefined>;
}

/** A query with all that was taught that bears on it. Both `search` and `codegraph_explore` start from one. */
export interface TunedQuery {
  /** As it was asked, and as the code is searched for it. */
  query: string;
  english: string;
  guidance: Guidance;
  config: Config;
  /** The rules that match, those that are only observed too. */
  rules: Rule[];
  /** What the active ones among them say besides their targets. */
  advice: string[];
  /** The current project first. */
  sources: QueriedProject[];
}

/** Where nothing was taught, it loads none of the code that would read it. */
export async function tuneQuery(context: Context, query: string, snapshot: number | undefined): Promise<TunedQuery> {
  const { settings, location } = context;
  const root = requireRoot(location);
  if (snapshot !== undefined || HAS_CHINESE.test(query) || mayBeTuned(settings, root, identityOf)) {
    return (await import('./apply-tuning.ts')).applyStoredTuning(context, root, query, snapshot);
  }
  const config = configOf(settings, {});
  const guidance = { directives: [], taughtWords: [], hops: valueIn(config, 'max_hops') };

  return {
    query,
    english: query,
    guidance,
    config,
    rules: [],
    advice: [],
    sources: [{ id: basename(root), read: (work) => context.read(work) }],
  };
}
