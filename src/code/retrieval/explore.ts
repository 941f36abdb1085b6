import type { CodeGraph } from '../store/code-graph.ts';
import { answerFlow } from './sections/flow.ts';
import { answerImpact } from './sections/impact.ts';
import { answerMentionedText, answerMentions } from './answer-mentions.ts';
import { answerOccurrences, findMessage, packOccurrences } from './sections/occurrences.ts';
import { answerOverview } from './sections/overview.ts';
import { answerPlaces } from './sections/places.ts';
import { findTranslated } from './sections/translated.ts';
import type { Answer } from './answer.ts';
import { type Budget, Draft } from './pack/draft.ts';
import { isInFolder } from './folders.ts';
import { findMentions, type Mentions } from './question/mentions.ts';
import type { Question } from './question/question.ts';
import { nearestNames } from './question/spelling.ts';
import { answerSteered, withoutHidden } from './steer-answer.ts';
import { type Guidance, Steering } from './steering.ts';
import { understand } from './question/understand.ts';

const MAX_SUGGESTIONS = 5;
const UNGUIDED: Guidance = { directives: [], taughtWords: [], hops: 2 };
const ANSWERS = { search: answerMentions, flow: answerFlow, impact: answerImpact, overview: answerOverview };

function noteNoResults(draft: Draft, { names, words, folder }: Question): void {
  const { graph } = draft;
  draft.note('notices', 'No results.');
  if (folder && !graph.files().some(({ path }) => isInFolder(path, folder))) {
    draft.note('notices', `The project has no folder ${folder}.`);
    return;
  }
  const nearest = [...names, ...words]
    .slice(0, 3)
    .flatMap((name) => nearestNames(graph, name, Math.min(5, Math.ceil(name.length / 2))));
  if (nearest.length > 0)
    draft.note('notices', `Nearest names: ${[...new Set(nearest)].slice(0, MAX_SUGGESTIONS).join(', ')}`);
}

function answerByIntent(draft: Draft, question: Question, mentions: Mentions): boolean {
  const isOnlyFolder = question.folder !== undefined && question.terms.length === 0;
  return (
    ANSWERS[isOnlyFolder ? 'overview' : question.intent](draft, question, mentions) ||
    answerMentionedText(draft, question)
  );
}

/** Answers a question in English. As rendered, the answer fits the budget. */
export function explore(graph: CodeGraph, query: string, budget: Budget, guidance: Guidance = UNGUIDED): Answer {
  const draft = new Draft(graph, budget);
  const steering = new Steering(graph, guidance);
  const { question, asWritten, corrections } = understand(graph, query, steering);
  const mentions = steering.visibleMentions(findMentions(graph, question));
  const message =
    asWritten.intent === 'search' ? (findTranslated(draft, query) ?? findMessage(graph, asWritten)) : undefined;

  const isAnswered = answerSteered(draft, question, mentions, () => {
    if (message?.isWholeQuestion) {
      answerOccurrences(draft, message.occurrences);
      const frames = mentions.places.filter(({ line }) => line !== undefined);
      answerPlaces(draft, frames, Math.min(draft.selection.room, draft.share(0.5)));
      return true;
    }
    for (const { written, meant } of corrections) draft.note('notices', `No "${written}" here; corrected to ${meant}.`);
    if (message) packOccurrences(draft, message.occurrences, Math.min(draft.selection.room, draft.share(0.15)));
    return answerByIntent(draft, question, mentions) || message !== undefined;
  });
  if (!isAnswered) noteNoResults(draft, question);
  return withoutHidden(draft.finish(), steering);
}
