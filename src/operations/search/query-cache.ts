import { countLocaleWalks } from '../../code/files/project-walk.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { valueIn } from '../../tuning/config.ts';
import { countOne } from '../process-state.ts';
import type { Settings } from '../settings.ts';
import type { TunedQuery } from './tuned-query.ts';

/** A graph is one state of one index, and a key holds all else that an answer depends on. So none is ever stale. */
const answersByGraph = new WeakMap<CodeGraph, Map<string, string>>();

export function cachedCount(graph: CodeGraph): number {
  return answersByGraph.get(graph)?.size ?? 0;
}

/** Turns `work` into one that remembers its result. `request` is whatever it depends on besides the query. */
export function cached<Result>(
  { state }: Settings,
  { english, guidance, config }: TunedQuery,
  request: object,
  work: (graph: CodeGraph) => Result,
): (graph: CodeGraph) => Result {
  const capacity = valueIn(config, 'cache_max_size');
  const key = JSON.stringify([english, guidance, request]);
  return (graph) => {
    const answers = answersByGraph.get(graph) ?? new Map<string, string>();
    answersByGraph.set(graph, answers);
    // They are kept as text, so that no caller can change what the next one gets.
    const known = capacity > 0 ? answers.get(key) : undefined;
    countOne(state, known === undefined ? 'cacheMisses' : 'cacheHits');
    const walks = countLocaleWalks();
    const result = known === undefined ? work(graph) : (JSON.parse(known) as Result);
    answers.delete(key);
    // A secondary locale can change while the index doesn't.
    if (capacity > 0 && countLocaleWalks() === walks) answers.set(key, known ?? JSON.stringify(result));
    for (const leastRecent of answers.keys()) {
      if (answers.size <= capacity) break;
      answers.delete(leastRecent);
    }
    return result;
  };
}
