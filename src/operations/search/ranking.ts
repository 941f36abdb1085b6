import { type Found, search, type SearchOptions } from '../../code/retrieval/search.ts';
import type { Noted } from '../notes/on-subjects.ts';
import type { Settings } from '../settings.ts';
import type { Inquiry } from './inquiry.ts';
import { cached } from './query-cache.ts';

export interface SearchResult extends Omit<Found, 'startLine' | 'endLine'>, Noted {
  /** The id of its project's scope. */
  project: string;
  start_line: number;
  end_line: number;
}

/** Of two equal answers, the one in the current project is likelier to be meant. */
const LINKED_WEIGHT = 0.95;

function resultOf(project: string, found: Found, scale: number): SearchResult {
  const { file, name, kind, startLine, endLine, code, via } = found;
  const score = Number((found.score * scale).toFixed(4));
  return { project, file, name, kind, start_line: startLine, end_line: endLine, score, code, via };
}

function holds(outer: SearchResult, inner: SearchResult): boolean {
  const isSameFile = outer.project === inner.project && outer.file === inner.file;
  return isSameFile && outer.start_line <= inner.end_line && inner.start_line <= outer.end_line;
}

/** The best results of all the inquiry's projects in one ranking, and then as many of the symbols that they use. */
export async function rankAcross(
  settings: Settings,
  inquiry: Inquiry,
  options: SearchOptions,
): Promise<SearchResult[]> {
  const { english, guidance, sources } = inquiry;
  const work = cached(settings, inquiry, options, (graph) => search(graph, english, guidance, options));
  const all: { result: SearchResult; uses: SearchResult[] }[] = [];
  for (const source of sources) {
    const { results = [], relevance = 0 } = (await source.read(work)) ?? {};
    const scale = sources.length === 1 ? 1 : relevance * (source === sources[0] ? 1 : LINKED_WEIGHT);
    for (const { found, uses } of results) {
      all.push({
        result: resultOf(source.id, found, scale),
        uses: uses.map((used) => resultOf(source.id, used, scale)),
      });
    }
  }
  const best = all.toSorted((a, b) => b.result.score - a.result.score).slice(0, options.count);
  const results = best.map(({ result }) => result);
  for (const used of best.flatMap(({ uses }) => uses)) {
    if (results.length === best.length + options.count) break;
    if (!results.some((shown) => holds(shown, used))) results.push(used);
  }
  return results;
}
