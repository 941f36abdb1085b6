// Scores one agent's run of the trial. bench/README.md has the method.
//   score.mjs LOG ANSWERS     ANSWERS is JSON: for each question's number, from 1, the "path:line" that the agent cites
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const CHARACTERS_PER_TOKEN = 4;
const REACH = 3;

const linesOf = (file) => readFileSync(file, 'utf8').split('\n').filter(Boolean);
const [log, answers] = process.argv.slice(2);
const questions = linesOf(join(import.meta.dirname, 'questions.jsonl')).map((line) => JSON.parse(line));
const cited = JSON.parse(readFileSync(answers, 'utf8'));
const sizes = linesOf(log).map((line) => Number(line.split('\t')[1]));

function isNear(citation, label) {
  const [[path, line], [labelPath, labelLine]] = [citation.split(':'), label.split(':')];
  return path === labelPath && Math.abs(line - labelLine) <= REACH;
}

const found = questions.flatMap(({ shows }, i) =>
  shows.map((label) => (cited[i + 1] ?? []).some((citation) => isNear(citation, label))),
);
const tokens = sizes.reduce((a, b) => a + b, 0) / CHARACTERS_PER_TOKEN / questions.length;
console.log(
  `${(sizes.length / questions.length).toFixed(2)} calls and ${tokens.toFixed(0)} tokens a question,`,
  `${found.filter(Boolean).length} of ${found.length} lines`,
);
