import { ClewError } from '../../base/errors.ts';
import { Engine } from '../../cypher/engine.ts';
import type { PreparedQuery } from '../../cypher/query.ts';
import type { MemoryGraph } from './memory-graph.ts';
import { OBSERVED_AT } from './retrieval/observed-at.ts';
import { SEARCH, SEARCH_WITH_RELATIONSHIPS } from './retrieval/search.ts';

export const engine: Engine<MemoryGraph> = new Engine({
  functions: [OBSERVED_AT],
  procedures: [SEARCH, SEARCH_WITH_RELATIONSHIPS],
});

/** `refusal` says why a query that writes can't be run here. */
export function prepareRead(text: string, refusal: string): PreparedQuery<MemoryGraph> {
  const query = engine.prepare(text);
  if (query.writes) throw new ClewError('READ_ONLY', `This query writes. ${refusal}.`);
  return query;
}
