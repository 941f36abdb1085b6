// Lays out the repositories that the scorer is fitted on, and mines questions from the histories among them.
//
//   lay-out.mjs CLONES REPOS [NAME…]     CLONES holds a git folder OWNER+NAME/repo for each source in repos.json
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The later a commit, the less its base is like the code that it changed. */
const MAX_QUESTIONS = 70;

const [clones, repos, ...names] = process.argv.slice(2);
const here = import.meta.dirname;
const run = (script, ...args) =>
  execFileSync(process.execPath, [join(here, '../yardsticks', script), ...args], { encoding: 'utf8' });

mkdirSync(join(repos, 'histories'), { recursive: true });
for (const [name, { source, base, head }] of Object.entries(
  JSON.parse(readFileSync(join(here, 'repos.json'), 'utf8')),
)) {
  if (names.length > 0 && !names.includes(name)) continue;
  const clone = join(clones, source.replace('/', '+'), 'repo');
  run('checkout.mjs', '--set', here, repos, name, clone);
  if (!base) continue;
  const questions = run('tools/mine-questions.mjs', clone, base, head).trim().split('\n');
  writeFileSync(join(repos, 'histories', `${name}-base.jsonl`), `${questions.slice(0, MAX_QUESTIONS).join('\n')}\n`);
}
