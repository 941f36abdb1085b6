import { expect, onTestFinished, test, vi } from 'vitest';
import { routingSample } from '../support/routing-sample.ts';
import { scratchMemory, valuesOf } from '../support/scratch-memory.ts';

const PORTFOLIO = 'Open Portfolio.';

function letPass(minutes: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
}

test('a title is routed in one commit, and the Cypher in the reply finds the project again', async () => {
  const { memory, head, rivvl } = await routingSample();
  const route = await memory.routeRequest("Open Rivvl, it's `urgent`}) DETACH DELETE p");
  expect(route).toMatchObject({ outcome: 'answered_with_path', head: head + 1, memory: [] });
  expect(route.cypher).not.toContain('Rivvl');
  expect((await memory.readQuery(route.cypher, { params: route.params, routing: true })).rows).toMatchObject([
    { id: rivvl },
  ]);
  const written =
    'MATCH (u:Utterance)-[:RESOLVED_TO]->(p)<-[:ABOUT]-(e:Episode:Memory) RETURN u.text = e.text, p.title';
  expect(await valuesOf(memory, written, { routing: true })).toEqual([[true, 'Rivvl']]);
});

test('a request that leads nowhere writes nothing', async () => {
  const { memory, head } = await routingSample();
  expect(await memory.routeRequest('fix auth')).toMatchObject({ outcome: 'no_project_named', cypher: null, head });
  expect(await memory.routeRequest('Open Javis')).toMatchObject({
    outcome: 'not_in_graph',
    cypher: expect.any(String),
    head,
  });
});

test('of two projects that are named, the user chooses, and a confirmation learns only the words for its own', async () => {
  const { memory, rivvl } = await routingSample();
  await memory.registerProject('flask', '/code/flask');
  const utterance = 'Compare flask with Zivil';
  expect(await memory.routeRequest(utterance)).toMatchObject({
    outcome: 'needs_clarification',
    candidates: { length: 2 },
  });
  expect(await memory.answerClarification(utterance, 'flask')).toMatchObject({ project: { title: 'flask' } });
  expect((await memory.confirmRoute(utterance, rivvl)).learned).toEqual({ text: 'zivil', projectId: rivvl });
});

test('a word of a title is asked about once', async () => {
  const { memory } = await routingSample();
  const { project } = await memory.registerProject('billing-service', '/code/billing');
  expect(await memory.routeRequest('Deploy billing')).toMatchObject({ outcome: 'needs_confirmation', project });
  await memory.confirmRoute('Deploy billing', project.id);
  expect(await memory.routeRequest('Deploy billing')).toMatchObject({ outcome: 'answered_from_memory', project });
});

test('a route shows the three newest earlier requests, and the history more', async () => {
  const { memory } = await routingSample();
  expect((await memory.projectHistory('Rivvl')).outcome).toBe('not_in_graph');
  for (const turn of [1, 2, 3, 4, 5]) await memory.routeRequest(`Open Rivvl, ${turn}`);
  const turns = (episodes) => episodes.map(({ text }) => text.at(-1)).join('');
  expect(turns((await memory.routeRequest('Open Rivvl, 6')).memory)).toBe('543');
  expect(turns((await memory.projectHistory('rivvl')).rows)).toBe('65432');
  expect(turns((await memory.projectHistory('rivvl', { limit: 1 })).rows)).toBe('6');
  expect((await memory.projectHistory('Portfolio')).outcome).toBe('ambiguous_name');
  expect((await memory.projectHistory('Portfolio', { machine: 'laptop' })).outcome).toBe('not_in_graph');
  expect((await memory.projectHistory('Zivil')).outcome).toBe('unknown_name');
});

test('a project that was not offered is not confirmed', async () => {
  const { memory, head, onLaptop } = await routingSample();
  const refusal = await memory.confirmRoute('Open Zivil.', onLaptop);
  expect(refusal).toMatchObject({ outcome: 'needs_clarification', confirmedTargetNotOffered: true, head });
  expect(refusal.project).toBeUndefined();
});

test("confirming a project's own title teaches nothing", async () => {
  const { memory, onLaptop } = await routingSample();
  const route = await memory.confirmRoute(PORTFOLIO, onLaptop);
  expect([route.project?.id, route.learned, route.learningRefused]).toEqual([onLaptop, undefined, undefined]);
  expect((await memory.whyHeard('Portfolio')).outcome).toBe('ambiguous_name');
});

test('a hint is asked about until it is confirmed', async () => {
  const { memory, rivvl } = await routingSample();
  await memory.teachAlias(rivvl, 'The Game', { kind: 'hint' });
  for (const _ of [1, 2]) expect((await memory.routeRequest('Open the game')).outcome).toBe('needs_confirmation');
  expect(await memory.whyHeard('the game')).toMatchObject({ outcome: 'answered_with_path', rows: [{ kind: 'hint' }] });
  expect((await memory.confirmRoute('Open the game', rivvl)).learned).toEqual({ text: 'the game', projectId: rivvl });
  expect((await memory.routeRequest('Open the game')).outcome).toBe('answered_from_memory');
  expect(await memory.whyHeard('thegame')).toMatchObject({
    outcome: 'answered_from_memory',
    rows: [{ project: 'Rivvl', machine: 'desktop', kind: 'confirmed', taughtText: 'Open the game' }],
  });
});

test('naming the machine picks its copy, even if that is offline', async () => {
  const { memory, onBuildBox } = await routingSample();
  expect(await memory.routeRequest('Open Portfolio on build-box')).toMatchObject({
    outcome: 'answered_with_path',
    project: { id: onBuildBox },
    disconnectedMachine: { name: 'build-box' },
  });
});

test('a question stays open after a useless answer, or the choice of a copy that has gone', async () => {
  const { memory, onLaptop, onBuildBox } = await routingSample();
  await memory.routeRequest(PORTFOLIO);
  const { head } = await memory.unregister('project', onLaptop);
  expect(await memory.answerClarification(PORTFOLIO, 'hm')).toMatchObject({
    resolved: false,
    reason: 'no-match',
    head,
  });
  const gone = await memory.answerClarification(PORTFOLIO, 'laptop');
  expect(gone).toMatchObject({ outcome: 'needs_clarification', resolved: false, reason: 'target-gone', head });
  expect(gone.project).toBeUndefined();
  expect((await memory.answerClarification(PORTFOLIO, 'first')).project?.id).toBe(onBuildBox);
  expect((await memory.listRegistered('alias')).aliases).toEqual([]);
});

test("a question is its machine's own, and ends when it is answered, cancelled or a day old", async () => {
  const { memory, dataDir } = await routingSample();
  const reasonFor = async (answer, asked = memory) => (await asked.answerClarification(PORTFOLIO, answer)).reason;
  await memory.routeRequest(PORTFOLIO);
  expect(await reasonFor('1', await scratchMemory({ dataDir, machine: 'laptop' }))).toBe('not-a-clarification');
  expect([await reasonFor('1'), await reasonFor('1')]).toEqual([undefined, 'not-a-clarification']);
  await memory.routeRequest(PORTFOLIO);
  expect([await reasonFor('never mind'), await reasonFor('1')]).toEqual(['cancelled', 'not-a-clarification']);
  await memory.routeRequest(PORTFOLIO);
  letPass(24 * 60 - 1);
  expect(await reasonFor('hm')).toBe('no-match');
  letPass(1);
  expect(await reasonFor('1')).toBe('not-a-clarification');
});

test('a machine that is silent for 15 minutes is offline, unless it is this one or was declared connected', async () => {
  const { memory, dataDir } = await routingSample();
  const connected = async () =>
    (await memory.listRegistered('machine')).machines?.filter((machine) => machine.connected).map(({ name }) => name);
  await memory.registerMachine('server', { connected: true });
  expect(await connected()).toEqual(['desktop', 'laptop', 'server']);
  letPass(16);
  expect(await connected()).toEqual(['desktop', 'server']);
  await (await scratchMemory({ dataDir, machine: 'laptop' })).routeRequest('Open Rivvl');
  await memory.registerMachine('build-box');
  expect(await connected()).toEqual(['build-box', 'desktop', 'laptop', 'server']);
});

test("a machine's blast radius has its project, its active task and the connected copy", async () => {
  const { memory, onLaptop, onBuildBox } = await routingSample();
  await memory.recordTask(onBuildBox, 'Old work', 'done');
  const project = { title: 'Portfolio', hops: 1 };
  expect(await memory.machineBlastRadius('Build Box')).toMatchObject({
    outcome: 'answered_with_path',
    rows: [project, { title: 'Resize images', hops: 2, state: 'queued' }],
    copies: [{ id: onLaptop, connected: true }],
  });
  expect((await memory.machineBlastRadius('build-box', { depth: 1 })).rows).toEqual([project]);
  await memory.registerMachine('spare');
  expect((await memory.machineBlastRadius('spare')).outcome).toBe('not_in_graph');
  expect((await memory.machineBlastRadius('phone')).outcome).toBe('unknown_name');
});

test('a task is listed while it is queued or running', async () => {
  const { memory, onBuildBox, rivvl, task } = await routingSample();
  await memory.recordTask(onBuildBox, task.title, 'running', { id: task.id });
  expect((await memory.whatsRunning()).rows).toEqual([
    { id: task.id, task: task.title, state: 'running', project: 'Portfolio', machine: 'build-box', connected: false },
  ]);
  expect((await memory.whatsRunning({ state: 'queued' })).rows).toEqual([]);
  await expect(memory.recordTask(rivvl, 'Mine', 'done', { id: task.id })).rejects.toMatchObject({ code: 'CONFLICT' });
});

test("a folder is one project, and an alias can't take another project's name", async () => {
  const { memory, rivvl, onLaptop } = await routingSample();
  expect((await memory.registerProject('Rival', '/code/./Rivvl/')).project).toMatchObject({
    id: rivvl,
    title: 'Rival',
  });
  await expect(memory.registerProject('Shop', 'code/shop')).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  await memory.teachAlias(onLaptop, 'site');
  for (const text of ['portfolio', 'Site']) {
    await expect(memory.teachAlias(rivvl, text)).rejects.toMatchObject({ code: 'CONFLICT' });
  }
});

test('a machine is unregistered with all that belongs to it', async () => {
  const { memory, onBuildBox } = await routingSample();
  await memory.routeRequest(PORTFOLIO);
  await memory.answerClarification(PORTFOLIO, 'build-box');
  await memory.confirmRoute('Open Portfolia.', onBuildBox);
  await memory.unregister('machine', 'build-box');
  const left = await valuesOf(memory, 'MATCH (n) RETURN coalesce(n.name, n.title, n.id) AS n ORDER BY n', {
    routing: true,
  });
  expect(left.flat()).toEqual(['Portfolio', 'Rivvl', 'desktop', 'laptop']);
  await expect(memory.unregister('machine', 'build-box')).rejects.toMatchObject({ code: 'NOT_FOUND' });
});
