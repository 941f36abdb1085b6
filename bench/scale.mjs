// node bench/scale.mjs FOLDER…
// How time and memory grow with a project. It needs GNU time. Each folder is indexed where it is, into a temporary
// index, and one of its files is edited and put back.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { connect } from './yardsticks/tools/mcp-client.mjs';
import { median } from './timing.mjs';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const QUESTIONS = [
  'how are errors handled',
  'where is memory allocated for a buffer',
  'what happens on a timeout',
  'how does the cache work',
  'where is the lock released',
];
const NEW_FUNCTION = { '.py': 'def NAME(): pass', '.c': 'void NAME(void) {}', '.ts': 'export function NAME() {}' };

const scratch = mkdtempSync(join(tmpdir(), 'clew-scale-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function clew(args, env) {
  const started = performance.now();
  const command = ['-f', '%M', process.execPath, CLI, ...args];
  const { status, stdout, stderr } = spawnSync('/usr/bin/time', command, { env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(stderr);
  return { stdout, ms: performance.now() - started, peakMb: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

async function timeAnswer(client, query, expected) {
  const started = performance.now();
  const { text } = await client.call('codegraph_explore', { query });
  if (!text.includes(expected)) throw new Error(`No answer to "${query}": ${text.slice(0, 200)}`);
  return performance.now() - started;
}

async function timeEdits(client, file) {
  const original = readFileSync(file);
  const times = [];
  try {
    for (const name of ['firstProbe', 'secondProbe', 'thirdProbe']) {
      const line = NEW_FUNCTION[extname(file)].replace('NAME', name);
      appendFileSync(file, `\n${line}\n`);
      times.push(await timeAnswer(client, name, line));
    }
  } finally {
    writeFileSync(file, original);
  }
  return times;
}

async function measure(root) {
  const places = { CLEW_DATA_DIR: join(scratch, 'data'), MCP_PERSIST_PATH: join(scratch, 'index') };
  const env = { ...process.env, ...places, PROJECT_ROOT: root };
  const build = clew(['init', '--quiet', root], env);
  const { indexBytes } = JSON.parse(clew(['status', '--json'], env).stdout);
  const listed = JSON.parse(clew(['files', '--format', 'flat', '--json'], env).stdout).files;
  const files = listed.map(({ path }) => ({ path, bytes: statSync(join(root, path)).size }));
  const sourceMb = files.reduce((sum, { bytes }) => sum + bytes, 0) / 2 ** 20;
  const command = QUESTIONS.map((question) => clew(['explore', question], env).ms);

  const client = await connect([process.execPath, CLI, 'serve', '--mcp'], { env });
  await timeAnswer(client, 'start the server', '\t');
  const warm = [];
  for (const question of QUESTIONS) warm.push(await timeAnswer(client, question, '\t'));
  const editable = files.filter(({ path }) => extname(path) in NEW_FUNCTION).toSorted((a, b) => a.bytes - b.bytes);
  const edits = await timeEdits(client, join(root, editable[editable.length >> 1].path));
  await client.close();

  const sizes = [sourceMb, build.ms / 1000, build.ms / sourceMb, build.peakMb, indexBytes / 2 ** 20];
  const times = [median(command), median(warm), Math.max(...warm), median(edits), Math.max(...edits)];
  const figures = [...sizes, ...times].map((figure) => figure.toFixed(figure < 10 ? 1 : 0));
  return [basename(root), files.length, ...figures];
}

const HEADINGS = ['Project', 'Files', 'Source, MB', 'Index, s', 'ms per MB', 'Peak MB', 'Index, MB'];
HEADINGS.push('Command, ms', 'Warm, ms', 'slowest', 'After an edit, ms', 'slowest');
console.log(`| ${HEADINGS.join(' | ')} |\n${'|---'.repeat(HEADINGS.length)}|`);
for (const folder of process.argv.slice(2)) console.log(`| ${(await measure(realpathSync(folder))).join(' | ')} |`);
