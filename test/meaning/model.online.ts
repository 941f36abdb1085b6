import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_MODEL } from '../../src/meaning/fetch-model.ts';
import { installRuntime } from '../../src/meaning/install-runtime.ts';
import { QuestionProcess } from '../../src/meaning/question-process.ts';
import { meaningFolder, type ModelPlace, placeOf } from '../../src/meaning/setup.ts';
import { CLI, clew, initialised } from '../support/clew-command.ts';
import { connect } from '../support/mcp-server.ts';
import { scratchTree, writeTree } from '../support/scratch-tree.ts';

const REFUNDS = 'Refunds are paid to the original card.';
const NOTES = [REFUNDS, 'Deploys are frozen on Fridays.', 'The logo must be served as SVG.'];
/** It shares no word with any note. */
const MONEY_BACK = 'how does a customer get money back';

const installed = mkdtempSync(join(tmpdir(), 'clew-meaning-'));
let said = '';

beforeAll(() => {
  const args = [CLI, 'meaning', 'on', '--data-dir', installed];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  said = stderr;
});
afterAll(() => rmSync(installed, { recursive: true, force: true }));

/** A project with notes, and its own copy of what `clew meaning on` installed. The notes come first, and have no vectors yet. */
function shop() {
  const [root, dataDir] = [initialised(scratchTree({ 'pay.js': 'export function pay() {}\n' })), scratchTree()];
  const env = { CLEW_DATA_DIR: dataDir };
  const run = (...args: string[]) => clew(root, args, { env });
  const json = (...args: string[]) => JSON.parse(run(...args, '--json').stdout);
  for (const note of NOTES) run('remember', note);
  cpSync(meaningFolder(installed), meaningFolder(dataDir), { recursive: true });
  onTestFinished(() => void run('meaning', 'off'));
  return {
    root,
    env,
    run,
    json,
    place: placeOf(dataDir, DEFAULT_MODEL.id),
    related: (query: string): string[] =>
      (json('recall', query).related ?? []).map(({ text }: { text: string }) => text),
    vectorsMade: () => expect.poll(() => json('meaning').pending, { timeout: 60_000, interval: 300 }).toBe(0),
  };
}

test('turning it on says what it downloads and from where', () => {
  expect(said).toMatch(/Downloading the model Xenova\/all-MiniLM-L6-v2 from https?:\/\/\S+/);
  expect(said).toMatch(/Downloading onnxruntime-\w+ 1\.23\.2 and .* with npm from https?:\/\/\S+/);
});

test.runIf(process.platform === 'linux')('the native runtime has no way to open a connection', () => {
  const { runtime } = placeOf(installed, DEFAULT_MODEL.id);
  const folder = join(runtime, 'node_modules/onnxruntime-node/bin/napi-v6/linux', process.arch);
  expect(readdirSync(folder)).toContain('libonnxruntime.so.1');
  for (const name of readdirSync(folder)) {
    const binary = readFileSync(join(folder, name));
    const imports = (symbol: string): boolean => binary.includes(`\0${symbol}\0`);
    expect(imports('libc.so.6')).toBe(true);
    expect(['socket', 'connect', 'getaddrinfo', 'curl_easy_init'].filter(imports)).toEqual([]);
  }
});

test('recall answers by words at once, and by meaning when the vectors are made', async () => {
  const { json, related, vectorsMade, run } = shop();
  expect(json('recall', 'where is a refund paid?')).toMatchObject({ related: [{ text: REFUNDS }], vectors_pending: 3 });
  await vectorsMade();
  expect(related(MONEY_BACK)).toEqual([REFUNDS]);
  expect(related('quantum chromodynamics')).toEqual([]);
  expect(json('recall', MONEY_BACK, '--status', 'stale').related).toEqual([]);
  expect(run('recall', MONEY_BACK).stdout).toMatch(/Related, the best first:\n.*\n {2}Refunds are paid/);
});

test('a server finds a new note by meaning, and goes on by words once it is turned off', async () => {
  const { root, env, run, place } = shop();
  const { call } = await connect(root, { args: ['--modules', 'notes'], env });
  const recalled = async (query: string): Promise<string> => (await call('recall', { query })).text;
  await call('remember', { text: 'Passwords are hashed with bcrypt.' });
  await expect.poll(() => recalled('account security against hackers'), { timeout: 60_000 }).toContain('bcrypt');
  expect(run('meaning', 'off').status).toBe(0);
  expect(existsSync(place.model) || existsSync(place.runtime)).toBe(false);
  expect(await recalled('account security against hackers')).not.toContain('bcrypt');
  expect(await recalled('how is a password kept?')).toContain('bcrypt');
});

test('graph_rag finds nodes by meaning under its filters, with a query that gives the same rows', async () => {
  const { run, vectorsMade } = shop();
  const call = (tool: string, input: object) => JSON.parse(run('call', tool, JSON.stringify(input)).stdout);
  call('write_query', {
    cypher: `CREATE (:Bug {id: 'b1', text: 'Checkout takes a minute to load'}), (:Bug {id: 'b2', text: 'A typo in the footer'}),
      (:Task {id: 't1', text: 'Speed up the payment page'})`,
  });
  await vectorsMade();
  const { rows, cypher, params } = call('graph_rag', { query: 'bugs about slow purchases' });
  expect(rows[0].n.properties.id).toBe('b1');
  expect(JSON.stringify(rows)).not.toContain('t1');
  expect(call('read_query', { cypher, params }).rows).toEqual(rows);
  expect(call('graph_rag', { query: 'all bugs' }).mode).toBe('compiled');
});

test('a text keeps its vector when it is stored again, and damaged vectors are made anew', async () => {
  const { run, json, place, related, vectorsMade } = shop();
  await vectorsMade();
  run('forget', json('recall', 'refunds').notes[0].id);
  expect(related(MONEY_BACK)).toEqual([]);
  // Without its weights, the model can make no vector.
  const weights = readFileSync(join(place.model, 'model.onnx'));
  rmSync(join(place.model, 'model.onnx'));
  run('remember', REFUNDS, '--about', 'pay');
  expect(json('meaning')).toMatchObject({ texts: 3, pending: 0 });

  writeFileSync(join(place.model, 'model.onnx'), weights);
  writeFileSync(join(place.model, 'vectors-1.db'), 'no database'.repeat(1000));
  expect(run('recall', MONEY_BACK).status).toBe(0);
  await vectorsMade();
  expect(related(MONEY_BACK)).toEqual([REFUNDS]);
});

test('a broken model costs only a warning, and turning it on again mends it', async () => {
  const { run, place, related, vectorsMade } = shop();
  writeFileSync(join(place.model, 'model.onnx'), 'broken');
  const { stdout, stderr } = run('recall', 'where is a refund paid?');
  expect(stdout).toContain(REFUNDS);
  expect(stderr).toMatch(/Meaning is left out\..*clew meaning on/);
  expect(run('meaning', 'on').status).toBe(0);
  await vectorsMade();
  expect(related(MONEY_BACK)).toEqual([REFUNDS]);
});

test('a folder is taken without a download, and one that holds no model changes nothing', async () => {
  const { run, json, place, related, vectorsMade } = shop();
  const folder = scratchTree({ '1_Pooling/config.json': '{"pooling_mode_mean_tokens": true}' });
  cpSync(place.model, folder, { recursive: true });
  expect(run('meaning', 'on', folder)).toMatchObject({ status: 0, stderr: '' });
  expect(existsSync(place.model)).toBe(false);

  writeTree(folder, { 'model.onnx': 'broken' });
  expect(run('meaning', 'on', folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Nothing was changed'),
  });
  await vectorsMade();
  expect(json('meaning').model).toBe(folder);
  expect(related(MONEY_BACK)).toEqual([REFUNDS]);
});

test('Windows gets the WebAssembly runtime, whose vectors are the same', async () => {
  const usual = placeOf(installed, DEFAULT_MODEL.id);
  const portable = { ...usual, runtime: join(scratchTree(), 'runtime') };
  installRuntime(portable.runtime, 'win32');
  expect(existsSync(join(portable.runtime, 'node_modules/onnxruntime-node'))).toBe(false);
  const vectorFrom = (place: ModelPlace): Promise<Float32Array> => {
    const child = new QuestionProcess(place);
    return child.embed(REFUNDS).finally(() => child.end());
  };
  const [a, b] = [await vectorFrom(usual), await vectorFrom(portable)];
  expect(a.reduce((sum, value, i) => sum + value * b[i]!, 0)).toBeGreaterThan(0.98);
});
