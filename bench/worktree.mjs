// node bench/worktree.mjs REPOSITORY [--runs N]
// How soon the first answer comes in a new worktree or clone of an indexed project, against one that is indexed from nothing.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median } from './timing.mjs';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const QUESTION = 'how are errors handled';
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' } },
});
if (positionals.length !== 1) throw new Error('Usage: worktree.mjs REPOSITORY [--runs N]');

const scratch = mkdtempSync(join(tmpdir(), 'clew-worktree-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const git = (cwd, ...args) => execFileSync('git', args, { cwd, stdio: 'ignore' });
const times = { 'from nothing': [], 'a new worktree': [], 'a new clone': [] };

for (let run = 0; run < Number(values.runs); run++) {
  const [main, worktree, clone, data] = ['main', 'worktree', 'clone', 'data'].map((name) => join(scratch, name + run));
  const options = { env: { ...process.env, CLEW_DATA_DIR: data }, encoding: 'utf8', maxBuffer: 2 ** 30 };
  const clew = (cwd, ...args) => execFileSync(process.execPath, [CLI, ...args], { ...options, cwd });
  const firstAnswer = (name, root, needsInit) => {
    const started = performance.now();
    if (needsInit) clew(root, 'init', '--quiet');
    const answer = clew(root, 'explore', QUESTION);
    times[name].push(performance.now() - started);
    return answer + clew(root, 'export');
  };
  git(scratch, 'clone', resolve(positionals[0]), main);
  const fresh = firstAnswer('from nothing', main, true);
  git(main, 'worktree', 'add', '--detach', worktree);
  if (firstAnswer('a new worktree', worktree, false) !== fresh)
    throw new Error("The worktree's graph or answer differs.");
  git(scratch, 'clone', main, clone);
  if (firstAnswer('a new clone', clone, true) !== fresh) throw new Error("The clone's graph or answer differs.");
}
for (const [name, own] of Object.entries(times)) {
  const ratio = median(times['from nothing']) / median(own);
  console.log(`${name.padEnd(16)}${median(own).toFixed(0).padStart(7)} ms  ${ratio.toFixed(1)} times as soon`);
}
