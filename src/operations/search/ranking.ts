import { mergeRankings, type ProjectRanking, type RankedResult } from '../../code/linked/merge-rankings.ts';
import { search, type SearchOptions } from '../../code/retrieval/search.ts';
import type { Noted } from '../notes/on-subjects.ts';
import type { Settings } from '../settings.ts';
import { cached } from './query-cache.ts';
import type { TunedQuery } from './tuned-query.ts';

export type SearchResult = RankedResult & Noted;

/** The best results of all the query's projects in one ranking, and then as many of the symbols that they use. */
export async function rankAcross(
  settings: Settings,
  tuned: TunedQuery,
  options: SearchOptions,
): Promise<SearchResult[]> {
  const { english, guidance, sources } = tuned;
  const work = cached(settings, tuned, options, (graph) => search(graph, english, guidance, options));
  const rankings: ProjectRanking[] = [];
  for (const source of sources)
    rankings.push({ project: source.id, results: [], relevance: 0, ...(await source.read(work)) });
  return mergeRankings(rankings, options.count);
}
