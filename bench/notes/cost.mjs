// What notes add to a whole `clew explore` and `clew remember`, in a new process. It indexes the project if need be.
//   node bench/notes/cost.mjs PROJECT QUERY [--rounds N]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import clew from '../../dist/index.js';
import { printTimes, timeInTurns } from '../timing.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '15' } },
});
const [root, query] = positionals;
if (!query) throw new Error("Pass a project's folder and a question about its code.");
const scratch = mkdtempSync(join(tmpdir(), 'clew-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.env.CLEW_FALKOR_URL = 'off';

/** A memory with so many notes, spread over the project's symbols, and one on the best file of the answer. */
async function memoryWith(count, scope = 'project') {
  const dataDir = mkdtempSync(join(scratch, 'data-'));
  const project = await clew.openProject(root, { dataDir });
  const [best] = (await project.explore(query)).files;
  const { symbols } = await project.export();
  const notes = Array.from({ length: count }, (_, at) => {
    const { id, name } = symbols[Math.floor((at * symbols.length) / count)];
    return { text: `Finding ${at} about ${name}, which took a while.`, about: at === 0 ? best.path : id, scope };
  });
  writeFileSync(join(scratch, 'notes.json'), JSON.stringify(notes));
  await project.importNotes(join(scratch, 'notes.json')).finally(() => project.close());
  const run = (...args) => execFileSync(process.execPath, [CLI, ...args, '--path', root, '--data-dir', dataDir]);
  let written = 0;
  return {
    explore: () => assert.equal(run('explore', query).includes('untrusted): '), count > 0),
    remember: () => run('remember', `Finding ${count + written++} is new.`, '--about', best.path, '--scope', scope),
  };
}

async function report(memories) {
  for (const command of ['explore', 'remember']) {
    const calls = Object.fromEntries(Object.entries(memories).map(([name, memory]) => [name, memory[command]]));
    printTimes(`clew ${command}`, await timeInTurns(calls, Number(options.rounds)));
  }
}

await report({
  'No notes': await memoryWith(0),
  '100 notes': await memoryWith(100),
  '10,000 notes': await memoryWith(10_000),
});
assert(!existsSync(join(root, '.clew-notes')), 'The project has notes of its own.');
process.on('exit', () => rmSync(join(root, '.clew-notes'), { recursive: true, force: true }));
await report({ '1,000 notes in the repository': await memoryWith(1000, 'repository') });
