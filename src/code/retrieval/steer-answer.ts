// Rules act in the ranker, but an answer also holds what names and edges led to.
import { rankedHits } from './answer-search.ts';
import type { Answer, Spot, SpotList } from './answer.ts';
import type { Draft } from './pack/draft.ts';
import type { Mentions } from './question/mentions.ts';
import { packHits } from './pack/symbols.ts';
import type { Question } from './question/question.ts';
import type { Steering } from './steering.ts';

/** Kept for what rules bring into an answer that is not a ranking. */
const BROUGHT_SHARE = 0.2;
const PLACE = /[^\s,]+/g;

/** Runs `answer`, then adds what rules bring in, whatever kind of question it is. Returns whether anything is shown. */
export function answerSteered(draft: Draft, question: Question, mentions: Mentions, answer: () => boolean): boolean {
  if (!question.steering?.bringsAnything) return answer();
  const isRanking = question.intent === 'search' && !mentions.isComplete && question.phrases.length === 0;
  const { matcher } = draft;
  const lifted = isRanking ? [] : rankedHits(draft, question, mentions).filter(({ isLifted }) => isLifted);
  draft.matcher = matcher;
  const reserve = lifted.length > 0 ? Math.min(draft.selection.room, draft.share(BROUGHT_SHARE)) : 0;
  draft.selection.room -= reserve;
  const isAnswered = answer();
  draft.selection.room += reserve;
  return packHits(draft, lifted, 0).length < lifted.length || isAnswered;
}

/** The answer without any line or mention of what is hidden. Counts of callers stay true. */
export function withoutHidden(answer: Answer, steering: Steering): Answer {
  if (!steering.hidesAnything) return answer;
  const isVisible = ({ file, line }: Spot): boolean => !steering.hides(file, line);
  const visibleIn = (list: SpotList): SpotList => ({ ...list, spots: list.spots.filter(isVisible) });
  const namesHiddenFile = (text: string): boolean =>
    (text.match(PLACE) ?? []).some((word) => steering.hides(word.replace(/:[\d-]+$/, '')));
  const files = answer.files
    .map(({ path, lines }) => ({ path, lines: lines.filter(({ number }) => !steering.hides(path, number)) }))
    .filter(({ lines }) => lines.length > 0);
  const visible: Answer = {
    ...answer,
    files,
    map: answer.map.filter((line) => !namesHiddenFile(line)),
    flows: answer.flows.filter((steps) => steps.every(isVisible)),
    dependents: answer.dependents.map((dependents) => ({
      ...dependents,
      lists: dependents.lists.map(visibleIn),
      tests: dependents.tests.filter((path) => !steering.hides(path)),
    })),
    related: answer.related.map(visibleIn).filter(({ spots }) => spots.length > 0),
  };
  const isEmpty = visible.files.length + visible.map.length + visible.notices.length === 0;
  return isEmpty ? { ...visible, notices: ['No results.'], flows: [], dependents: [], related: [] } : visible;
}
