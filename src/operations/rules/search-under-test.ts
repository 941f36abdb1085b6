import { realpathSync } from 'node:fs';
import { checkpoint } from '../../base/checkpoint.ts';
import { baselinesOf } from '../../code/evaluation/baselines.ts';
import { missingTargets } from '../../code/evaluation/missing-targets.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { SearchUnderTest } from '../../tuning/evaluation.ts';
import { expectedOf, type KnownQuestion } from '../../tuning/questions.ts';
import type { Tuning } from '../../tuning/tuning.ts';
import type { Context } from '../context.ts';
import { applyTuning, pathsWithin, searchSetupFor } from '../search/apply-tuning.ts';
import { searchFor } from '../search/operations.ts';
import { asText } from '../search/reply.ts';

/** The current project's `search`, without linked projects, and without the file that lists the questions. */
export async function searchUnderTest(
  context: Context,
  tuning: Tuning,
  questions: readonly KnownQuestion[],
  topK: number,
  questionFile?: string,
): Promise<SearchUnderTest> {
  const texts = questions.map(({ question }) => question);
  const usual = await searchSetupFor(context, tuning, texts, tuning.allRules());
  // One refresh serves all the questions.
  await context.read(() => undefined);
  const project = await context.project();
  const read = <Result>(work: (graph: CodeGraph) => Result): Promise<Result> =>
    project.read(work, { changedPaths: [] });
  const setup = {
    ...usual,
    hiddenFiles: [...usual.hiddenFiles, ...pathsWithin(tuning.root, questionFile ? [realpathSync(questionFile)] : [])],
    sources: [{ ...usual.sources[0]!, read }],
  };
  const { lexicon, synonyms } = setup;
  return {
    async ask(known, rules) {
      checkpoint();
      const outcome = await searchFor(
        context,
        applyTuning(known.question, rules, setup),
        { topK, mode: 'graph' },
        asText,
      );
      const shortfall = await read((graph) => missingTargets(graph, expectedOf(known), outcome.results));
      return { ...shortfall, characters: asText(outcome).length };
    },
    baselinesOf: (known) =>
      read((graph) => baselinesOf(graph, expectedOf(known), [...lexicon.wordsOf(known.question).values()], topK)),
    wordingOf: (question) => ({ words: lexicon.wordsOf(question), terms: lexicon.read(question, synonyms).terms }),
    termsOf: lexicon.termsOf,
  };
}
