// Runs Clew in the sandboxes of the `codex` on PATH, with a scratch home and no account. No model is called.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { DIST } from './sources.mjs';

const CLEW = [process.execPath, join(DIST, 'cli.js')];
const READERS = [
  ['explore', 'toReceipt'],
  ['explore', 'why does toReceipt round'],
  ['callers', 'toReceipt'],
  ['affected', '--diff'],
  ['recall'],
  ['brief'],
  ['cypher', 'MATCH (n) RETURN n.name'],
  ['cypher', '--code', 'MATCH (n:Function) RETURN n.name ORDER BY n.name'],
];

const home = realpathSync(mkdtempSync(join(tmpdir(), 'clew-sandbox-')));
const project = join(home, 'project');
const options = { cwd: project, env: { HOME: home, PATH: process.env.PATH }, encoding: 'utf8', timeout: 60_000 };
after(() => rmSync(home, { recursive: true, force: true }));

function run([program, ...args]) {
  const { error, status, stdout, stderr } = spawnSync(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  if (error?.code === 'ENOENT') throw new Error('codex is not on PATH. Install the npm package @openai/codex.');
  assert.equal(status, 0, `${args.join(' ')}: ${stderr}`);
  assert.doesNotMatch(stderr, /^clew: /m);
  return stdout;
}

const outside = (...args) => run([...CLEW, ...args]);

function inside(mode, ...args) {
  // The scratch home lies in the temporary folder, which must be as closed as a real home is.
  const settings = [
    `sandbox_mode="${mode}"`,
    'sandbox_workspace_write={exclude_slash_tmp=true,exclude_tmpdir_env_var=true}',
  ];
  return run(['codex', 'sandbox', ...settings.flatMap((setting) => ['-c', setting]), '--', ...CLEW, ...args]);
}

function expectSameAnswers(mode) {
  const answers = READERS.map((args) => inside(mode, ...args));
  assert.match(answers[0], /Receipts are in cents/);
  assert.deepEqual(
    answers,
    READERS.map((args) => outside(...args)),
  );
}

for (const folder of ['project/logs', '.codex']) mkdirSync(join(home, folder), { recursive: true });
writeFileSync(join(home, '.codex/config.toml'), 'check_for_update_on_startup = false\nanalytics.enabled = false\n');
writeFileSync(join(project, '.gitignore'), 'logs/\n');
writeFileSync(join(project, 'pay.ts'), 'export function toReceipt(sum: number) {\n  return Math.round(sum);\n}\n');
for (const command of [['init'], ['add', '.'], ['commit', '--message', 'Round receipts']]) {
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...command], {
    ...options,
    stdio: 'pipe',
  });
}
outside('init');
outside('remember', 'Receipts are in cents.', '--about', 'toReceipt');
outside('cypher', '--write', "CREATE ({name: 'kept'})");

for (const mode of ['read-only', 'workspace-write']) {
  test(`${mode}: answers are those given outside, also after edits`, () => {
    assert.equal(inside(mode, 'explore', 'toReceipt'), outside('explore', 'toReceipt'));
    appendFileSync(join(project, 'pay.ts'), `toReceipt(${mode.length});\n`);
    mkdirSync(join(project, mode));
    writeFileSync(
      join(project, mode, 'new.ts'),
      "import { toReceipt } from '../pay';\nexport const f = () => toReceipt(1);\n",
    );
    expectSameAnswers(mode);
  });
}

test('read-only: what a running server has just written is seen', async (context) => {
  const server = spawn(CLEW[0], [CLEW[1], 'serve', '--mcp'], { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
  context.after(() => (server.stdin.end(), once(server, 'exit')));
  const request = (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: method, method, params })}\n`);
    return once(server.stdout, 'data');
  };
  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'a', version: '1' },
  });
  await request('tools/call', { name: 'remember', arguments: { text: 'Halves round up.', about: 'toReceipt' } });
  assert.match(inside('read-only', 'explore', 'toReceipt'), /Halves round up/);
  assert.match(inside('read-only', 'recall'), /Halves round up/);
  assert.match(inside('workspace-write', 'remember', 'Never round twice.'), /held in \.clew/);
});

test('workspace-write: a note is held until a command outside takes it over', () => {
  assert.match(inside('workspace-write', 'remember', 'Deploy on Mondays.'), /held in \.clew/);
  assert.match(inside('read-only', 'recall'), /held in \.clew\n +Deploy on Mondays/);
  outside('explore', 'toReceipt');
  assert.match(outside('cypher', '--routing', 'MATCH (n:Note) RETURN n.text'), /Deploy on Mondays/);
});
