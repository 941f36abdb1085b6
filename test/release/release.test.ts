// Today's build opens what release 5ac506b stored, and answers as that did. A reply may gain fields.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clew } from '../support/clew-command.ts';
import { valuesOf } from '../support/scratch-memory.ts';
import {
  ANSWERS,
  FIXTURES,
  movedTo,
  movePathNotes,
  opening,
  releasedData,
  sampleProjects,
  turnClockBack,
} from './released.ts';
import * as sample from './sample.mjs';

test('a graph has its values, history, indexes, views and skills', async () => {
  const memory = await releasedData().memory();
  expect(await sample.graphAnswers(memory)).toMatchObject(ANSWERS.graph);
  const types = 'MATCH (v:Values) RETURN toString(v.two), v.whole / 5, v.dateTime.timezone';
  expect(await valuesOf(memory, types)).toEqual([['2.0', 8, 'Europe/Berlin']]);
});

test('a view keeps the frontier of its last poll', async () => {
  expect(await sample.pollAnswers(await releasedData().memory())).toEqual(ANSWERS.poll);
});

test('a graph takes new commits, under its constraint and its skills', async () => {
  const memory = await releasedData().memory();
  const twin = memory.writeQuery("CREATE (:Person {mail: 'ann@example.com'})");
  await expect(twin).rejects.toMatchObject({ code: 'CONFLICT' });
  await memory.writeQuery("MATCH (s {id: 'values'}) CREATE (:Bug {id: 'b3', owner: 'Ann', state: 'open'})-[:IN]->(s)");
  expect(await valuesOf(memory, "MATCH ({id: 'b3'})-[:OWNED_BY]->(p) RETURN p.id")).toEqual([['ann']]);
  expect(await valuesOf(memory, 'MATCH ()-[:WORRIES_ABOUT]->(s) RETURN s.id ORDER BY s.id')).toEqual([
    ['billing'],
    ['values'],
  ]);
  expect((await sample.pollAnswers(memory)).frontier).toBe(ANSWERS.graph.history[0].seq + 1);
});

test("another tenant's compacted graph has the snapshots that were kept", async () => {
  const memory = await releasedData().memory(sample.OTHER_GRAPH);
  expect(await sample.graphAnswers(memory)).toMatchObject(ANSWERS.otherGraph);
  expect(ANSWERS.otherGraph.history).toHaveLength(2);
});

test('routing has its machines, tasks, aliases and episodes, and its question is still open', async () => {
  const memory = await releasedData().memory();
  expect(await sample.routingAnswers(memory)).toMatchObject(ANSWERS.routing);
  expect(await memory.answerClarification('Review Portfolio.', 'not laptop')).toMatchObject({
    resolved: true,
    project: { workspaceRoot: 'C:\\builds\\portfolio', connected: false },
  });
  expect(await memory.routeRequest('Open Zivil.')).toMatchObject({ outcome: 'answered_from_memory' });
});

test.each([
  ['shop', 'root commit'],
  ['billing', 'origin'],
  ['scripts', 'real path'],
] as const)('the notes of %s are found by its %s, each with its status', async (name) => {
  const { folder, project } = releasedData();
  movePathNotes(folder);
  expect(await sample.noteAnswers(await project(name))).toMatchObject(ANSWERS.notes[name]);
});

test('a note stays on its overload, and is shown with its code', async () => {
  const { folder, dataDir, project } = releasedData();
  const shop = await project('shop');
  expect((await shop.recall({ about: 'src/Printer.java:2' })).notes).toEqual([]);
  expect((await shop.recall({ about: 'src/Printer.java:6' })).notes).toHaveLength(1);
  const { stdout } = clew(join(folder, 'shop'), ['explore', 'addTax'], { env: { CLEW_DATA_DIR: dataDir } });
  expect(stdout).toContain('The rate is set by law.');
});

test('rules, synonyms, scopes and saved settings hold', async () => {
  const { folder, project } = releasedData();
  await (await project('billing')).sync();
  const shop = await project('shop');
  expect(await sample.tuningAnswers(shop)).toMatchObject(JSON.parse(movedTo(folder, JSON.stringify(ANSWERS.tuning))));
  expect(await shop.adminHealth()).toMatchObject({ status: 'ok' });
  const scripts = await project('scripts');
  expect((await scripts.synonymList()).synonyms).toEqual([{ cn_term: 'ship', en_terms: ['roll_out'] }]);
});

test('discovery still has its questions', async () => {
  const shop = await releasedData().project('shop');
  const { rule_id } = ANSWERS.tuning.rules.find(({ source }: { source: string }) => source === 'auto');
  await shop.rulesRemove(rule_id);
  expect(await shop.rulesDiscover({ topK: 1 })).toMatchObject({ rule_ids: [rule_id] });
});

test('a code snapshot can be read and searched, and its number is not used again', async () => {
  const shop = await releasedData().project('shop');
  expect(await sample.snapshotAnswers(shop)).toEqual(ANSWERS.snapshots);
  expect(await shop.search('redeemCoupon', { snapshot: 1, topK: 1 })).toMatchObject([{ file: 'src/coupon.ts' }]);
  await shop.uninit();
  expect(await shop.snapshotCreate()).toMatchObject({ version: 2 });
});

test('uninstalling undoes what the receipt records', () => {
  const { folder, dataDir } = releasedData();
  const home = join(folder, 'home');
  const env = { HOME: home, USERPROFILE: home, CLEW_DATA_DIR: dataDir };
  expect(clew(home, ['uninstall', '--yes'], { env })).toMatchObject({ status: 0 });
  expect(readFileSync(join(home, sample.CURSOR_FILE), 'utf8')).toBe(sample.CURSOR_BEFORE);
  expect(existsSync(join(dataDir, 'install-receipt.json'))).toBe(false);
});

test('"graph restore" brings back the backups', async () => {
  turnClockBack();
  const restored = opening(sampleProjects());
  const [memory, other] = [await restored.memory(), await restored.memory({ graph: 'other' })];
  await memory.restore(join(FIXTURES, 'default.backup'));
  await other.restore(join(FIXTURES, 'compacted.backup'));
  expect(await sample.graphAnswers(memory)).toMatchObject(ANSWERS.graph);
  expect(await sample.routingAnswers(memory)).toMatchObject(ANSWERS.routing);
  expect(await sample.graphAnswers(other)).toMatchObject(ANSWERS.otherGraph);
  expect(await sample.noteAnswers(await restored.project('shop'))).toMatchObject(ANSWERS.notes.shop);
});
