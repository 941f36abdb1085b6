// What each hook costs beside a whole `clew explore`, in a new process. It works on a copy of the project.
//   node bench/hooks.mjs PROJECT FILE FUNCTION [--rounds N]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { printTimes, timeInTurns } from './timing.mjs';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
/** Files that were just written are hashed by every refresh. */
const SETTLING_MS = 3000;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '9' } },
});
const [project, file, name] = positionals;
if (!name) throw new Error("Pass a project's folder, a file in it, and a function that the file declares.");
const scratch = mkdtempSync(join(tmpdir(), 'clew-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const cwd = join(scratch, 'project');
cpSync(project, cwd, { recursive: true, filter: (path) => !['.clew', 'node_modules'].includes(basename(path)) });

const env = { ...process.env, CLEW_DATA_DIR: join(scratch, 'data'), CLEW_FALKOR_URL: 'off' };
const run = (args, input) => execFileSync(process.execPath, [CLI, ...args], { cwd, env, input, encoding: 'utf8' });
const hook = (event, rest) => run(['hook', event], JSON.stringify({ cwd, tool_input: { file_path: file }, ...rest }));

let edits = 0;
/** Gives the function one more parameter, and returns the text before. */
function edit() {
  const text = readFileSync(join(cwd, file), 'utf8');
  writeFileSync(
    join(cwd, file),
    text.replace(new RegExp(`(?:function|const|def) ${name}\\b[^(]*\\(`), `$&p${edits++}, `),
  );
  return text;
}

run(['init']);
run(['remember', 'A finding about the project.']);
run(['remember', 'A finding about the function.', '--about', `${file}#${name}`]);
await sleep(SETTLING_MS);
const explore = () => run(['explore', name]);
const unchanged = {
  explore,
  'hook start': () => assert.match(hook('start'), /about the project/),
  'hook read': () => assert.match(hook('read'), /about the function/),
};
printTimes('No file has changed', await timeInTurns(unchanged, Number(options.rounds)));
const edited = {
  explore: () => (edit(), explore()),
  'hook edit': () => assert.match(hook('edit', { tool_response: { originalFile: edit() } }), /signature of/),
};
printTimes('A signature has changed', await timeInTurns(edited, Number(options.rounds)));
