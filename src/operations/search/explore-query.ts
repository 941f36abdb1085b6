import type { Answer } from '../../code/retrieval/answer.ts';
import { explore } from '../../code/retrieval/explore.ts';
import { mayAskHistory } from '../../code/retrieval/history/asking.ts';
import type { AnswerBudget } from '../../code/retrieval/pack/answer-builder.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { Context } from '../context.ts';
import { requireRoot } from '../location.ts';
import { notesIfAny } from '../notes/notes-if-any.ts';
import { cached } from './query-cache.ts';
import type { TunedQuery, QueriedProject } from './tuned-query.ts';

/** Rules' advice never crowds out the source. */
const ADVICE_SHARE = 0.1;
const SECTION_BREAK = '\n\n';

export type Explorer = (source: QueriedProject, budget: AnswerBudget) => Promise<Answer | undefined>;

function adviceWithin(advice: readonly string[], characters: number): string[] {
  let room = characters;
  return advice
    .map((line) => line.replaceAll(/\s+/g, ' '))
    .map((line) => (line.length < characters ? line : `${line.slice(0, characters - 2)}…`))
    .filter((line) => (room -= line.length + 1) >= 0);
}

/** `codegraph_explore`'s answer, from all the query's projects. */
export async function exploreQuery(
  { settings, location }: Context,
  tuned: TunedQuery,
  whole: AnswerBudget,
): Promise<Answer> {
  const { english, guidance, sources } = tuned;
  const notesOf = await notesIfAny(settings, sources.length === 1 ? requireRoot(location) : undefined);
  const history = mayAskHistory(english) ? await import('../../code/retrieval/history/with-history.ts') : undefined;
  // Notes and commits change while the index doesn't, so they are never cached.
  const fromIndex = (graph: CodeGraph, budget: AnswerBudget, query = english): Answer =>
    cached(settings, { ...tuned, english: query }, budget, () => explore(graph, query, budget, guidance))(graph);
  const answerWithin = (graph: CodeGraph, budget: AnswerBudget): Answer =>
    history?.answerWithHistory(graph, english, budget, guidance, fromIndex) ?? fromIndex(graph, budget);
  const explorer: Explorer = (source, budget) =>
    source.read((graph) => {
      const question = source === sources[0] ? tuned.query : undefined;
      return (
        notesOf?.(graph).around(question, budget, (within) => answerWithin(graph, within)) ??
        answerWithin(graph, budget)
      );
    });
  const advice = adviceWithin(tuned.advice, Math.floor(ADVICE_SHARE * whole.characters));
  const taken = advice.length > 0 ? advice.join('\n').length + SECTION_BREAK.length : 0;
  const budget = { ...whole, characters: whole.characters - taken };
  const isAboutOwnCommit = (graph: CodeGraph): boolean => history?.namedCommit(graph, english) !== undefined;
  const answer =
    sources.length > 1 && !(history && (await sources[0]!.read(isAboutOwnCommit)))
      ? await (await import('./explore-across.ts')).exploreAcross(settings, tuned, budget, explorer)
      : (await explorer(sources[0]!, budget))!;
  return { ...answer, notices: [...answer.notices, ...advice] };
}
