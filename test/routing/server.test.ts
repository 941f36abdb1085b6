import { expect, test } from 'vitest';
import { clew } from '../support/clew-command.ts';
import { connect } from '../support/mcp-server.ts';
import { routingSample } from '../support/routing-sample.ts';
import { scratchTree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';

async function start(dataDir: string, variables = {}) {
  const env = { CLEW_DATA_DIR: dataDir, CLEW_MACHINE: 'desktop', ...variables };
  const server = await connect(scratchTree(), { args: ['--modules', 'routing,notes'], env });
  const json = async (name: string, input = {}) => JSON.parse((await server.call(name, input)).text);
  return { ...server, json, route: (utterance: string) => json('route_request', { utterance }) };
}

test('a misheard name is asked about without a write, and one confirmation teaches every later process', async () => {
  const { dataDir, head, rivvl } = await routingSample();
  const first = await start(dataDir);
  const asked = await first.route('Open Zivil, then fix Portfolio.');
  expect(asked).toMatchObject({ outcome: 'needs_confirmation', prompt: 'Did you mean Rivvl?', heard: 'Zivil' });
  expect(asked).toMatchObject({ project: { id: rivvl }, head, untrusted: true });
  await first.client.close();

  const second = await start(dataDir);
  expect(await second.json(asked.nextStep.tool, asked.nextStep.arguments)).toMatchObject({
    outcome: 'answered_with_path',
    learned: { text: 'zivil', projectId: rivvl },
    head: head + 1,
  });
  await second.client.close();

  expect(await (await start(dataDir)).route('Open Zivil.')).toMatchObject({
    outcome: 'answered_from_memory',
    project: { id: rivvl, label: 'Rivvl on desktop' },
    paths: [
      '(:Machine {name: "desktop"})-[:OWNS]->(:Project {title: "Rivvl"})-[:LEARNED_ALIAS]->(:Alias {text: "zivil"})',
    ],
    memory: [{ projectId: rivvl, text: 'Open Zivil, then fix Portfolio.' }],
  });
});

test('copies are always asked about, and the question outlives its process', async () => {
  const { dataDir, onLaptop, onBuildBox } = await routingSample();
  const first = await start(dataDir);
  const { outcome, candidates, nextStep, project } = await first.route('Open Portfolio.');
  expect([outcome, project]).toEqual(['needs_clarification', undefined]);
  expect(candidates.map(({ id }) => id)).toEqual([onBuildBox, onLaptop]);
  expect(await first.json(nextStep.tool, { ...nextStep.arguments, answer: 'laptop' })).toMatchObject({
    resolved: true,
    project: { id: onLaptop },
  });
  expect(await first.route('Open Portfolio.')).toMatchObject({
    outcome: 'needs_clarification',
    lastMeant: { projectId: onLaptop, label: 'Portfolio on laptop' },
  });
  await first.client.close();

  const second = await start(dataDir);
  expect(await second.json(nextStep.tool, { ...nextStep.arguments, answer: 'not laptop' })).toMatchObject({
    resolved: true,
    project: { id: onBuildBox, connected: false },
    disconnectedMachine: { name: 'build-box', reason: 'powered off' },
  });
  expect((await second.route('Open Portfolio.')).lastMeant.projectId).toBe(onBuildBox);
});

test('of two processes that confirm one name for different copies, one learns', async () => {
  const { memory, dataDir, onLaptop, onBuildBox } = await routingSample();
  const servers = await Promise.all([start(dataDir), start(dataDir)]);
  await Promise.all(servers.map((server) => server.json('whats_running')));
  const copies = [onLaptop, onBuildBox];
  const replies = await Promise.all(
    servers.map(({ json }, at) => json('confirm_route', { utterance: 'Open Portfolia.', projectId: copies[at] })),
  );
  expect(replies.map(({ project }) => project.id)).toEqual(copies);
  const learners = replies.filter(({ learned }) => learned);
  expect(learners).toHaveLength(1);
  expect(replies.filter(({ learningRefused }) => learningRefused?.text === 'portfolia')).toHaveLength(1);
  expect((await memory.whyHeard('portfolia')).rows).toMatchObject([{ projectId: learners[0].project.id }]);
});

test("another tenant knows none of this one's projects", async () => {
  const { dataDir } = await routingSample();
  const other = await start(dataDir, { CLEW_TENANT: 'other' });
  expect(await other.route('Open Rivvl.')).toMatchObject({ outcome: 'not_in_graph', unmatchedName: 'Rivvl', head: 0 });
});

test('routing needs no index, and bad arguments are named', async () => {
  const { client, toolNames, json } = await start(scratchTree());
  expect(await toolNames()).toHaveLength(16);
  expect(client.getInstructions()).toContain('route_request');
  for (const input of [{ utterance: ' ' }, { utterance: 'x'.repeat(4001) }, { utterance: 'Open it', who: 'me' }]) {
    expect((await json('route_request', input)).error.code).toBe('INVALID_ARGUMENT');
  }
});

test('a project that init registered can be explored and annotated through its route', async () => {
  const dataDir = scratchTree();
  const root = `${scratchTree(Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [`shop/${path}`, text])))}/shop`;
  clew(root, ['init'], { env: { CLEW_DATA_DIR: dataDir, CLEW_MACHINE: 'desktop' } });
  const { route, json, call } = await start(dataDir);
  const projectPath = (await route('Work on the shop')).project.workspaceRoot;
  const explore = async () => (await call('codegraph_explore', { query: 'toReceipt', projectPath })).text;
  expect(await explore()).not.toContain('Note (');
  const { note } = await json('remember', { text: 'Auditors parse this.', about: 'toReceipt', projectPath });
  expect(await explore()).toContain('Note (fresh, untrusted): Auditors parse this.\n9\tfunction toReceipt');
  await json('forget', { id: note.id, projectPath });
  expect(await explore()).not.toContain('Note (');
});
