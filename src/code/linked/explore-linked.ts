import { groupBy } from '../../base/collections.ts';
import { type Answer, emptyAnswer, type Spot, type SpotList } from '../retrieval/answer.ts';
import type { AnswerBudget } from '../retrieval/pack/answer-builder.ts';
import { renderAnswer } from '../retrieval/render.ts';
import type { RankedResult } from './merge-rankings.ts';

/** A project whose best result scores less than this share of the best of all has nothing to add. */
const MIN_SCORE_SHARE = 0.4;
/** Less room than this holds no useful source. */
const MIN_CHARACTERS = 400;
/** Between one project's sections and the next's. */
const JOINT_CHARACTERS = 4;

/** Explores one project, by its id. It resolves to nothing if the project can't be reached. */
type ProjectExplorer = (project: string, budget: AnswerBudget) => Promise<Answer | undefined>;

const label = (id: string, text: string): string => `[${id}] ${text}`;

function labelled(answer: Answer, id: string): Answer {
  const spotIn = <Each extends Spot>(spot: Each): Each => ({ ...spot, file: label(id, spot.file) });
  const listIn = (list: SpotList): SpotList => ({ ...list, spots: list.spots.map(spotIn) });
  return {
    notices: answer.notices.map((notice) => label(id, notice)),
    map: answer.map.map((line, at) => (at === 0 ? label(id, line) : line)),
    flows: answer.flows.map((steps) => steps.map(spotIn)),
    files: answer.files.map((file) => ({ ...file, path: label(id, file.path) })),
    dependents: answer.dependents.map(({ lists, tests, ...rest }) => ({
      ...rest,
      lists: lists.map(listIn),
      tests: tests.map((path) => label(id, path)),
    })),
    related: answer.related.map(listIn),
  };
}

/** Labels take room too, so an answer that they push over the budget is made again, smaller. */
async function exploreLabelled(
  explorer: ProjectExplorer,
  id: string,
  budget: AnswerBudget,
): Promise<Answer | undefined> {
  for (let { characters } = budget; characters > 0;) {
    const answer = await explorer(id, { ...budget, characters });
    if (!answer || answer.files.length + answer.map.length === 0) return undefined;
    const result = labelled(answer, id);
    const excess = renderAnswer(result).length - budget.characters;
    if (excess <= 0) return result;
    characters = Math.min(characters, renderAnswer(answer).length) - excess;
  }
  return undefined;
}

function merged(answers: readonly Answer[], ranking: readonly RankedResult[]): Answer {
  const order = ranking.map(({ project, file }) => label(project, file));
  const placeOf = (path: string): number => (order.includes(path) ? order.indexOf(path) : order.length);
  const whole = emptyAnswer();
  for (const section of Object.keys(whole) as (keyof Answer)[]) {
    Object.assign(whole, { [section]: answers.flatMap((answer): unknown[] => answer[section]) });
  }
  return { ...whole, files: whole.files.toSorted((a, b) => placeOf(a.path) - placeOf(b.path)) };
}

/** One ranking of all the projects decides how they share the budget, and the order of their files. */
export async function exploreLinked(
  current: string,
  ranking: readonly RankedResult[],
  budget: AnswerBudget,
  explorer: ProjectExplorer,
): Promise<Answer> {
  const strong = ranking.filter(({ score }) => score >= MIN_SCORE_SHARE * ranking[0]!.score);
  const weightOf = (results: readonly RankedResult[]): number => results.reduce((sum, { score }) => sum + score, 0);
  const contributors = [...groupBy(strong, ({ project }) => project)];

  const answers: Answer[] = [];
  const left = { ...budget };
  for (const [at, [id, results]] of contributors.entries()) {
    const later = contributors.slice(at + 1);
    const share = weightOf(results) / weightOf([...results, ...later.flatMap(([, theirs]) => theirs)]);
    const characters = Math.min(left.characters, Math.max(MIN_CHARACTERS, Math.floor(share * left.characters)));
    const files = Math.max(1, Math.min(Math.round(share * left.files), left.files - later.length));
    const answer = left.files > 0 ? await exploreLabelled(explorer, id, { characters, files }) : undefined;
    if (!answer) continue;
    answers.push(answer);
    left.characters -= renderAnswer(answer).length + JOINT_CHARACTERS;
    left.files -= answer.files.length;
  }
  if (answers.length > 0) return merged(answers, ranking);
  // An overview has no words to rank by, and "No results." is for the current project to say.
  return (await exploreLabelled(explorer, current, budget)) ?? (await explorer(current, budget))!;
}
