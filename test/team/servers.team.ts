import { expect, inject, onTestFinished, test, vi } from 'vitest';
import type { Memory } from '../../src/index.ts';
import { Heartbeat } from '../../src/mcp/heartbeat.ts';
import { resolveSettings } from '../../src/operations/settings.ts';
import { clew, initialised } from '../support/clew-command.ts';
import { connect } from '../support/mcp-server.ts';
import { commitAll, git, scratchTree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';
import { newTeam, ownServer } from './team.ts';

const PATIENTLY = { timeout: 40_000, interval: 100 };
const NOTE = 'Note (fresh, untrusted): Tax is included.';

function teammates(url: string) {
  const team = newTeam(url);
  const [original, clone] = [initialised(commitAll(scratchTree(SHOP))), scratchTree()];
  git(clone, 'clone', original, '.');
  initialised(clone);
  const [desktop, laptop] = [team.machine('desktop'), team.machine('laptop')];
  const author = (...args: string[]) => clew(original, args, desktop);
  return { clone, laptop, author, teammate: (...args: string[]) => clew(clone, args, laptop) };
}

test("a note reaches a teammate's server unasked, and their commands still show it when the team's server is away", async () => {
  const server = await ownServer();
  const { clone, laptop, author, teammate } = teammates(server.url);
  expect(author('remember', 'Tax is included.', '--about', 'checkout').status).toBe(0);
  const agent = await connect(clone, laptop);
  const ask = async () => (await agent.call('codegraph_explore', { query: 'checkout' })).text;
  await expect.poll(ask, PATIENTLY).toContain(NOTE);
  await agent.client.close();

  await server.kill();
  expect(teammate('explore', 'checkout')).toMatchObject({ stdout: expect.stringContaining(NOTE), stderr: '' });
  const recalled = JSON.parse(teammate('recall', '--json').stdout);
  expect(recalled).toMatchObject({ notes: [{ status: 'fresh' }], replica: { ageSeconds: expect.any(Number) } });
});

test("the command line sees a teammate's note without being told to fetch it", async () => {
  const { author, teammate } = teammates(inject('falkorUrl'));
  author('remember', 'Tax is included.', '--about', 'checkout');
  await expect.poll(() => teammate('explore', 'checkout').stdout, PATIENTLY).toContain(NOTE);
});

test("notes that are written while the server is away are shown at once and sent later, and a user's own never are", async () => {
  const server = await ownServer();
  const { author, teammate } = teammates(server.url);
  const { note: old } = JSON.parse(author('remember', 'Tax is extra.', '--about', 'checkout', '--json').stdout);
  author('remember', 'I like tabs.', '--scope', 'user');
  await server.kill();
  const { note: between } = JSON.parse(author('remember', 'Tax may be extra.', '--replaces', old.id, '--json').stdout);
  const away = author('remember', 'Tax is included.', '--replaces', between.id);
  expect(away).toMatchObject({ status: 0, stdout: expect.stringContaining('it will be sent later') });
  const textsOf = (who: typeof author) =>
    JSON.parse(who('recall', '--json').stdout).notes.map(({ text, unsent }) => [text, unsent]);
  expect(textsOf(author)).toEqual([
    ['Tax is included.', true],
    ['I like tabs.', undefined],
  ]);
  expect(author('explore', 'checkout').stdout).toContain(NOTE);

  await server.start();
  expect(textsOf(author)).toEqual([
    ['Tax is included.', undefined],
    ['I like tabs.', undefined],
  ]);
  expect(textsOf(teammate)).toEqual([['Tax is included.', undefined]]);
});

async function registerLongAgo(memory: Memory) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 20 * 60_000 });
  await memory.registerMachine('laptop').finally(() => vi.useRealTimers());
}

const isConnected = async (memory: Memory) => (await memory.listRegistered('machine')).machines![0]!.connected;

test('a running server renews its machine, with one commit however many there are', async () => {
  const team = newTeam();
  const observer = await team.machine().open();
  await registerLongAgo(observer);
  expect(await isConnected(observer)).toBe(false);

  const laptop = team.machine('laptop');
  await Promise.all([1, 2].map(() => connect(scratchTree(), laptop)));
  await expect.poll(() => isConnected(observer), PATIENTLY).toBe(true);
  expect(await observer.whatsRunning()).toMatchObject({ head: 2 });
});

test('it goes on looking whether a renewal is due', async () => {
  const team = newTeam();
  const observer = await team.machine().open();
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const heartbeat = new Heartbeat(resolveSettings(team.machine('laptop').config));
  onTestFinished(() => heartbeat.close());
  const nextBeat = await vi.waitUntil(() => timers.mock.calls.find(([, delay]) => delay === 60_000)?.[0], PATIENTLY);

  await registerLongAgo(observer);
  expect(await isConnected(observer)).toBe(false);
  nextBeat();
  await expect.poll(() => isConnected(observer), PATIENTLY).toBe(true);
});
