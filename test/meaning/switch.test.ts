import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, initialised, isolatedEnvironment } from '../support/clew-command.ts';
import { scratchTree, writeTree } from '../support/scratch-tree.ts';

/** A project whose model hub and npm registry are one local server, which answers everything with this status. */
async function behindHub(status: number) {
  const requests: string[] = [];
  const hub = createServer(({ url }, response) => {
    requests.push(url!);
    response.writeHead(status).end('{}');
  }).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  onTestFinished(() => void hub.close());
  const address = `http://127.0.0.1:${(hub.address() as AddressInfo).port}`;
  const [cwd, dataDir] = [initialised(scratchTree({ 'pay.js': 'export function pay() {}\n' })), scratchTree()];
  const env = isolatedEnvironment({ CLEW_DATA_DIR: dataDir, HF_ENDPOINT: address, npm_config_registry: address });
  const run = (...args: string[]) =>
    new Promise<{ failed: boolean; stdout: string; stderr: string }>((resolve) => {
      execFile(process.execPath, [CLI, ...args], { cwd, env }, (error, stdout, stderr) =>
        resolve({ failed: error !== null, stdout, stderr }),
      );
    });
  return { run, requests, address, dataDir };
}

test.each([
  [404, 'some/model', /NOT_FOUND: some\/model has no tokenizer_config\.json/],
  [500, 'some/model', /UNREACHABLE: .* could not be downloaded .*status 500/],
  [200, 'Xenova/all-MiniLM-L6-v2', /UNREACHABLE: The files of .* are not the published ones/],
])('a hub that answers %i for %s leaves it off', async (status, model, complaint) => {
  const { run, address, dataDir } = await behindHub(status);
  const { failed, stderr } = await run('meaning', 'on', model);
  expect(failed).toBe(true);
  expect(stderr).toContain(`Downloading the model ${model} from ${address}`);
  expect(stderr).toMatch(complaint);
  expect(existsSync(join(dataDir, 'meaning'))).toBe(false);
  expect((await run('meaning')).stdout).toContain('Meaning is off');
});

test('what is neither a name nor a folder with a model is refused without a request', async () => {
  const { run, requests } = await behindHub(200);
  for (const model of ['../missing/model', 'a/b/c', 'https://example.invalid/model']) {
    expect((await run('meaning', 'on', model)).stderr).toContain("is neither a folder nor a model's name");
  }
  expect((await run('meaning', 'on', scratchTree())).stderr).toContain('has no tokenizer_config.json');
  expect(requests).toEqual([]);
});

test.each([
  ['names a model that is gone', '{"format":1,"model":"some/model","id":"abc"}'],
  ['is damaged', '{'],
  ['is of another version', '{"format":99}'],
])('where the setup %s, notes are found by words and nothing is downloaded', async (_, setup) => {
  const { run, requests, dataDir } = await behindHub(200);
  writeTree(dataDir, { 'meaning/setup.json': setup });
  expect((await run('remember', 'Refunds are paid to the card.')).failed).toBe(false);
  const { stdout, stderr } = await run('recall', 'where does a refund go?');
  expect(stdout).toContain('Refunds are paid');
  expect(stderr).toMatch(/Meaning is left out\..*clew meaning on/);
  await run('meaning', 'status');
  expect((await run('call', 'meaning_on')).failed).toBe(true);
  expect((await run('meaning', 'off')).failed).toBe(false);
  expect(existsSync(join(dataDir, 'meaning'))).toBe(false);
  expect(requests).toEqual([]);
});
