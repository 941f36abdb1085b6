// A Windows user with empty folders, who has installed the packed Clew beside this file.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const CLI = join(import.meta.dirname, 'node_modules/clew-graph/dist/cli.js');

export const home = mkdtempSync(join(import.meta.dirname, 'Zoë Example '));
export const temp = join(home, 'Temp');
export const project = join(home, 'Shop');
for (const folder of [temp, project]) mkdirSync(folder);
// Node 22's cpSync garbles a name that isn't ASCII.
for (const name of ['pay.ts', 'bill.py', 'ship.go']) copyFileSync(join(import.meta.dirname, name), join(project, name));
Object.assign(process.env, {
  USERPROFILE: home,
  APPDATA: join(home, 'Roaming'),
  LOCALAPPDATA: join(home, 'Local'),
  TEMP: temp,
  TMP: temp,
});

export function tryClew(...args) {
  return spawnSync(process.execPath, [CLI, ...args], { cwd: project, encoding: 'utf8' });
}

/** What a command prints, which must succeed. */
export function clew(...args) {
  const { status, stdout, stderr } = tryClew(...args);
  assert.equal(status, 0, `clew ${args.join(' ')}: ${stderr}`);
  return stdout;
}

/** Starts a server as an agent does, from an entry of its settings. It ends with the test, if not before. */
export async function connect(test, { command, args }) {
  const server = spawn(command, args, { cwd: project, stdio: ['pipe', 'pipe', 'inherit'] });
  test.after(() => server.kill());
  const exit = once(server, 'exit');
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  let lastId = 0;

  async function request(method, params) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++lastId, method, params })}\n`);
    for (;;) {
      const { id, result, error } = JSON.parse((await lines.next()).value);
      assert.ifError(error);
      if (id === lastId) return result;
    }
  }

  const clientInfo = { name: 'scenario', version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  return {
    call: async (name, input) => (await request('tools/call', { name, arguments: input })).content[0].text,
    async exitCode() {
      server.stdin.end();
      return (await exit)[0];
    },
  };
}

export const serverEntry = (...flags) => ({ command: process.execPath, args: [CLI, 'serve', '--mcp', ...flags] });
