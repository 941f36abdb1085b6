import type { Answer } from '../../code/retrieval/answer.ts';
import type { Budget } from '../../code/retrieval/pack/draft.ts';
import { explore } from '../../code/retrieval/explore.ts';
import { mayAskHistory } from '../../code/retrieval/history/asking.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { notesIfAny } from '../notes/notes-if-any.ts';
import type { Context } from '../context.ts';
import { requireRoot } from '../location.ts';
import type { Inquiry, Source } from './inquiry.ts';
import { cached } from './query-cache.ts';

/** Rules' advice never crowds out the source. */
const ADVICE_SHARE = 0.1;
const SECTION_BREAK = '\n\n';

export type Explorer = (source: Source, budget: Budget) => Promise<Answer | undefined>;

function adviceWithin(advice: readonly string[], characters: number): string[] {
  let room = characters;
  return advice
    .map((line) => line.replaceAll(/\s+/g, ' '))
    .map((line) => (line.length < characters ? line : `${line.slice(0, characters - 2)}…`))
    .filter((line) => (room -= line.length + 1) >= 0);
}

/** `codegraph_explore`'s answer, from all the inquiry's projects. */
export async function exploreInquiry(
  { settings, location }: Context,
  inquiry: Inquiry,
  whole: Budget,
): Promise<Answer> {
  const { english, guidance, sources } = inquiry;
  const notesOf = await notesIfAny(settings, sources.length === 1 ? requireRoot(location) : undefined);
  const history = mayAskHistory(english) ? await import('../../code/retrieval/history/with-history.ts') : undefined;
  // Notes and commits change while the index doesn't, so they are never cached.
  const fromIndex = (graph: CodeGraph, budget: Budget, query = english): Answer =>
    cached(settings, { ...inquiry, english: query }, budget, () => explore(graph, query, budget, guidance))(graph);
  const answerWithin = (graph: CodeGraph, budget: Budget): Answer =>
    history?.answerWithHistory(graph, english, budget, guidance, fromIndex) ?? fromIndex(graph, budget);
  const explorer: Explorer = (source, budget) =>
    source.read((graph) => {
      const question = source === sources[0] ? inquiry.query : undefined;
      return (
        notesOf?.(graph).around(question, budget, (within) => answerWithin(graph, within)) ??
        answerWithin(graph, budget)
      );
    });
  const advice = adviceWithin(inquiry.advice, Math.floor(ADVICE_SHARE * whole.characters));
  const taken = advice.length > 0 ? advice.join('\n').length + SECTION_BREAK.length : 0;
  const budget = { ...whole, characters: whole.characters - taken };
  const isAboutOwnCommit = (graph: CodeGraph): boolean => history?.namedCommit(graph, english) !== undefined;
  const answer =
    sources.length > 1 && !(history && (await sources[0]!.read(isAboutOwnCommit)))
      ? await (await import('./explore-linked.ts')).exploreLinked(settings, inquiry, budget, explorer)
      : (await explorer(sources[0]!, budget))!;
  return { ...answer, notices: [...answer.notices, ...advice] };
}
