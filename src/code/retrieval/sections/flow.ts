import type { Edge } from '../../store/graph-types.ts';
import { packDefinitions } from './names.ts';
import { FOOTER_SHARE, ownersOf, rankedHits } from '../answer-search.ts';
import { spotOf } from '../answer.ts';
import type { Draft } from '../pack/draft.ts';
import { noteDependents, noteUnshown } from '../pack/footer.ts';
import type { Mentions } from '../question/mentions.ts';
import { packHits, packStops } from '../pack/symbols.ts';
import type { Question } from '../question/question.ts';
import { stepsOf, traceFlow } from '../connect/trace-flow.ts';

/** Notes a path and shows each call on it, with up to `limit` characters of the source around them. */
export function showPath(draft: Draft, path: readonly Edge[], limit: number, endLine?: number): void {
  draft.note('flows', stepsOf(path, endLine), draft.share(0.5));
  const end = path.at(-1)!.to;
  const stops = [...path.map(({ from, line }) => ({ symbol: from, line })), { symbol: end, line: endLine ?? end.line }];
  packStops(draft, stops, Math.min(limit, draft.selection.room));
}

/** "How does X reach Y". Returns whether anything was found. */
export function answerFlow(draft: Draft, question: Question, mentions: Mentions): boolean {
  const { graph, selection } = draft;
  const { path, endLine, from, to, isNamed } = traceFlow(graph, question.ends!);
  // Ends that are only described may have been misread, so the best matches for the whole question follow the path.
  const hits = isNamed ? [] : rankedHits(draft, question, mentions, path);
  const reserve = draft.share(FOOTER_SHARE);
  const limit = Math.min(selection.room - reserve, draft.share(isNamed ? 0.8 : 0.45));

  if (path.length > 0) {
    showPath(draft, path, limit, endLine);
  } else if (from && to) {
    const [start, end] = [spotOf(from).name, spotOf(to).name];
    const reverse = isNamed ? traceFlow(graph, [question.ends![1], question.ends![0]]).path : [];
    const notice = isNamed ? `No call path from ${start} to ${end}.` : 'No call path was found between these.';
    draft.note('notices', reverse.length > 0 ? `${notice} There is one the other way.` : notice);
    if (reverse.length > 0) showPath(draft, reverse, limit);
    else if (isNamed) packDefinitions(draft, [from, to], Math.min(limit, selection.room));
  }
  const leftOut = packHits(draft, hits, reserve);
  const end = path.at(-1)?.to ?? (isNamed ? to : undefined);
  if (end) noteDependents(draft, end, 3, Math.max(reserve * 0.6, selection.room / 2));
  noteUnshown(draft, 'Also relevant', ownersOf(leftOut), 5, false);
  return isNamed || path.length + hits.length > 0;
}
