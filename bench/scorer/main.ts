// Fits the scorer, and prints its figures on repositories that each fit left out. bench/README.md says how to run it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gather } from '../../src/code/retrieval/candidates/gather.ts';
import { ask, type Case, readSet, readSets, sortOf } from './cases.ts';
import { fitGathering, fitRanking, Folds } from './fit-scorer.ts';
import { judge, missOf, report } from './judge.ts';

const WEIGHTS = 'src/code/retrieval/scorer/weights.json';

const { values } = parseArgs({
  options: {
    repos: { type: 'string', default: '.' },
    folds: { type: 'string', default: 'Infinity' },
    only: { type: 'string', default: '' },
    test: { type: 'string', multiple: true, default: [] },
    misses: { type: 'string' },
    write: { type: 'boolean', default: false },
  },
});

const labelled = [...readSets('bench/scorer/questions'), ...readSets(join(values.repos, 'histories'))];
const chosen = labelled.filter(({ repo }) => new RegExp(values.only).test(repo));
const asked = await ask(chosen, values.repos);
const folds = new Folds(asked, Number(values.folds));
const cases = fitGathering(asked, folds);
fitRanking(cases, folds);
const whole = folds.scorers.at(-1)!;
if (values.write) writeFileSync(WEIGHTS, `${JSON.stringify(whole)}\n`);
const tests = await ask(
  values.test.flatMap((file) => readSet(file)),
  values.repos,
);

const sets: Record<string, Case[]> = {
  'Left out of their fit': cases,
  'Never fitted on': tests.map((one) => ({ ...one, scorer: whole, evidence: gather(one.reading, whole) })),
};
const misses: string[] = [];
for (const [title, set] of Object.entries(sets).filter(([, { length }]) => length > 0)) {
  const verdicts = set.map((one) => judge(one));
  const byKind = report(verdicts, ({ kind }) => kind);
  const byRepository = report(verdicts, ({ repo }) => repo);
  console.log([title, ...report(verdicts, sortOf), 'By kind', ...byKind, 'By repository', ...byRepository].join('\n'));
  misses.push(...verdicts.filter(({ passed }) => !passed).map(missOf));
}
if (values.misses) writeFileSync(values.misses, `${misses.join('\n')}\n`);
