import type { Found, search } from '../retrieval/search.ts';

/** What a search found in one project. */
export interface ProjectRanking extends ReturnType<typeof search> {
  project: string;
}

export interface RankedResult extends Omit<Found, 'startLine' | 'endLine'> {
  /** The id of its project's scope. */
  project: string;
  start_line: number;
  end_line: number;
}

/** Of two equal answers, the one in the current project is likelier to be meant. */
const LINKED_WEIGHT = 0.95;

function resultOf(project: string, found: Found, scale: number): RankedResult {
  const { file, name, kind, startLine, endLine, code, via } = found;
  const score = Number((found.score * scale).toFixed(4));
  return { project, file, name, kind, start_line: startLine, end_line: endLine, score, code, via };
}

function holds(outer: RankedResult, inner: RankedResult): boolean {
  const isSameFile = outer.project === inner.project && outer.file === inner.file;
  return isSameFile && outer.start_line <= inner.end_line && inner.start_line <= outer.end_line;
}

/** The best `count` results of all the projects, of which the current one is first, and then as many of the symbols that they use. */
export function mergeRankings(rankings: readonly ProjectRanking[], count: number): RankedResult[] {
  const all = rankings.flatMap(({ project, results, relevance }, at) => {
    const scale = rankings.length === 1 ? 1 : relevance * (at === 0 ? 1 : LINKED_WEIGHT);
    return results.map(({ found, uses }) => ({
      result: resultOf(project, found, scale),
      uses: uses.map((used) => resultOf(project, used, scale)),
    }));
  });
  const best = all.toSorted((a, b) => b.result.score - a.result.score).slice(0, count);
  const results = best.map(({ result }) => result);
  for (const used of best.flatMap(({ uses }) => uses)) {
    if (results.length === best.length + count) break;
    if (!results.some((shown) => holds(shown, used))) results.push(used);
  }
  return results;
}
