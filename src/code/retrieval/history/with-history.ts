/** Adds what git knows to an answer. Git is asked each time, since a commit changes no file of the index. */
import { checkoutOf } from '../../files/git-layout.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { Answer } from '../answer.ts';
import { isInFolder } from '../folders.ts';
import { withoutHidden } from '../hiding.ts';
import { type AnswerBudget, AnswerBuilder } from '../pack/answer-builder.ts';
import { parseQuestion, type Question } from '../question/question.ts';
import { renderAnswer } from '../render.ts';
import { type Guidance, Steering } from '../steering.ts';
import { hexWordsIn } from './asking.ts';
import { noteCommit, showChanges } from './commit-answer.ts';
import { touchedFiles } from './commit-changes.ts';
import { LineOrigins } from './line-origins.ts';
import { describeReasons, reasonsFor } from './reasons.ts';
import { type GitCommit, Repository } from './repository.ts';

type Explorer = (graph: CodeGraph, budget: AnswerBudget, query: string) => Answer;

interface NamedCommit {
  repository: Repository;
  commit: GitCommit;
  /** The query without the hash. */
  rest: string;
}

/** Blame can take minutes in a long history, and the code is worth an answer without it. */
const PATIENCE_MS = 10_000;
/** History never crowds out the source. */
const HISTORY_SHARE = 0.25;
/** The first notice brings a blank line with it. */
const SECTION_BREAK = 1;
const ABOUT_A_COMMIT =
  /^(?:commit|hash|sha|rev(?:ision)?|diff|patch|chang|touch|affect|impact|reach|br[eo]a?k|test|run|show|explain|describ|summar|review|made|introduc|reason|purpose|happen|file|code|depend)/i;

export function namedCommit({ root }: CodeGraph, query: string): NamedCommit | undefined {
  const words = hexWordsIn(query);
  if (words.length === 0 || checkoutOf(root) === undefined) return undefined;
  const repository = new Repository(root, Date.now() + PATIENCE_MS);
  const [ownFolder, ...hashes] = repository.resolve(['HEAD:./', ...words.map(({ digits }) => `${digits}^{commit}`)]);
  // A snapshot lies inside the checkout, but is no part of its history. A branch may be named like a hash.
  const at = ownFolder === undefined ? -1 : words.findIndex(({ digits }, i) => hashes[i]?.startsWith(digits));
  const [commit] = at < 0 ? [] : repository.commits([hashes[at]!]);
  return commit && { repository, commit, rest: words[at]!.rest };
}

const withNotices = (answer: Answer, notices: readonly string[]): Answer => ({
  ...answer,
  notices: [...answer.notices, ...notices],
});

const without = (budget: AnswerBudget, notices: readonly string[]): AnswerBudget => ({
  ...budget,
  characters: budget.characters - notices.reduce((sum, notice) => sum + notice.length + 1, SECTION_BREAK),
});

function answerAboutCommit(
  graph: CodeGraph,
  { repository, commit, rest }: NamedCommit,
  budget: AnswerBudget,
  guidance: Guidance,
  explore: Explorer,
): Answer {
  const steering = new Steering(graph, guidance);
  const { names, words, folder } = parseQuestion(rest);
  const files = touchedFiles(graph, repository, commit, (path) => isInFolder(path, folder) && !steering.hides(path));
  const builder = new AnswerBuilder(graph, budget);
  noteCommit(builder, commit, files);
  // "Refunds fail since 3f2a9c1" is about refunds.
  if (names.length > 0 || words.filter((word) => !ABOUT_A_COMMIT.test(word)).length > 1) {
    const { notices } = builder.finish();
    return withNotices(explore(graph, without(budget, notices), rest), notices);
  }
  showChanges(builder, files ?? []);
  return withoutHidden(builder.finish(), steering);
}

/** Only an answer tells which commits apply, so one that leaves them no room is made again, smaller by their size. */
function answerWhy(
  graph: CodeGraph,
  question: Question,
  budget: AnswerBudget,
  within: (budget: AnswerBudget) => Answer,
): Answer {
  const origins = new LineOrigins(graph, Date.now() + PATIENCE_MS);
  const share = Math.floor(HISTORY_SHARE * budget.characters);
  const full = within(budget);
  const wanted = describeReasons(reasonsFor(origins, question, full), share);
  const rest = without(budget, wanted);
  if (wanted.length === 0 || renderAnswer(full).length <= rest.characters) return withNotices(full, wanted);
  const smaller = within(rest);
  const room = Math.min(share, budget.characters - renderAnswer(smaller).length - SECTION_BREAK);
  return withNotices(smaller, describeReasons(reasonsFor(origins, question, smaller), room));
}

/** `explore` answers from the index alone. */
export function answerWithHistory(
  graph: CodeGraph,
  query: string,
  budget: AnswerBudget,
  guidance: Guidance,
  explore: Explorer,
): Answer {
  const named = namedCommit(graph, query);
  if (named) return answerAboutCommit(graph, named, budget, guidance, explore);
  const question = parseQuestion(query);
  const within = (own: AnswerBudget): Answer => explore(graph, own, query);
  return question.cues.asksWhy ? answerWhy(graph, question, budget, within) : within(budget);
}
