import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clew } from '../support/clew-command.ts';
import { activeRule, exploredFiles, searchedFiles, STORE, taughtProject } from '../support/taught-project.ts';

test('a rule changes neither tool until its third correct verdict', async () => {
  const { project } = await taughtProject();
  const query = 'checkout at month end';
  const answers = async () => [await project.search(query), await project.explore(query)];
  const before = await answers();
  const { rule_id } = await project.rulesAdd('pattern', 'month end closing', { ruleAction: 'boost reconcile' });
  for (let verdicts = 0; verdicts < 3; verdicts++) {
    expect(await answers()).toEqual(before);
    await project.rulesVerify(rule_id);
  }
  expect((await project.search(query))[0]).toMatchObject({ name: 'reconcile', via: 'rule' });
  expect(await exploredFiles(project, query)).toEqual(expect.arrayContaining(['src/ledger.ts', 'src/cart.ts']));
  expect(await searchedFiles(project, 'checkout this month')).not.toContain('src/ledger.ts');
});

test('a pattern also joins an answer that is not a ranking, and its advice is printed', async () => {
  const { project } = await taughtProject();
  const options = { relatedFiles: ['src/ledger.ts'], ruleAction: 'Reconcile afterwards.' };
  const { rule_id } = await project.rulesAdd('pattern', 'toReceipt checkout', options);
  await project.rulesEnable(rule_id);
  const { files, notices } = await project.explore('how does checkout reach toReceipt');
  expect(files.map(({ path }) => path)).toEqual(expect.arrayContaining(['src/stripe.ts', 'src/ledger.ts']));
  expect(notices).toEqual([`Rule ${rule_id}: Reconcile afterwards.`]);
});

test('a preference lifts only what was found', async () => {
  const { project } = await taughtProject();
  const query = 'checkout total with the gateway';
  expect((await searchedFiles(project, query))[0]).toBe('src/cart.ts');
  await activeRule(project, 'preference', 'checkout total', 'src/legacy.ts', 'src/ledger.ts');
  const results = await project.search(query);
  expect(results[0].file).toBe('src/legacy.ts');
  expect(results.filter(({ via }) => via === 'rule').map(({ file }) => file)).toEqual(['src/legacy.ts']);
});

test('rejections lower confidence, then demote, then disable', async () => {
  const { project } = await taughtProject();
  const { rule_id } = await project.rulesAdd('pattern', 'month end', { relatedFiles: 'src/ledger.ts' });
  const history = [];
  for (const correct of [true, true, true, ...Array(8).fill(false), true]) {
    history.push(await project.rulesVerify(rule_id, { correct }));
  }
  expect(history.map(({ status }) => status[0]).join('')).toBe('ooaaaaoooodd');
  expect(history[3]).toMatchObject({ accuracy: 0.75, effective_confidence: expect.closeTo((0.8 * 5) / 6) });
  expect((await project.rulesList()).count).toBe(0);
  expect((await project.rulesList({ status: 'disabled' })).count).toBe(1);
  expect(await project.rulesEnable(rule_id)).toMatchObject({ status: 'active', verified: 0, accuracy: null });
});

test.each(['src/legacy.ts', 'src/leg*.{ts,js}', 'checkoutTotalOld'])(
  'a constraint hides %s, whatever boosts it',
  async (target) => {
    const { project } = await taughtProject();
    const queries = ['checkout total', 'checkoutTotalOld', 'what breaks if I change checkout total'];
    const mentions = async (query: string) =>
      JSON.stringify([await project.search(query, { mode: 'deps' }), await project.explore(query)]).includes(
        'checkoutTotalOld(',
      );
    for (const query of queries) expect(await mentions(query)).toBe(true);
    const boost = await activeRule(project, 'pattern', 'checkout total', target);
    const constraint = await project.rulesAdd('constraint', 'total of a checkout', { ruleAction: `exclude ${target}` });
    expect(constraint.conflicts).toEqual([boost.rule_id]);
    await project.rulesEnable(constraint.rule_id);
    for (const query of queries) expect(await mentions(query)).toBe(false);
    expect(JSON.stringify(await project.explore('checkout total'))).not.toContain('checkoutTotalOld');
    expect(await searchedFiles(project, 'checkout total')).toContain('src/cart.ts');
  },
);

test('pruning disables stale and unhelpful rules, and spares the good', async () => {
  const { root, project } = await taughtProject();
  const add = async (condition: string, options: object) =>
    (await project.rulesAdd('pattern', condition, options)).rule_id;
  const stale = await add('month end', { relatedFiles: 'src/ledger.ts' });
  const unhelpful = await add('pay late', { relatedFiles: 'src/cart.ts' });
  const good = await add('pay early', { relatedFiles: 'src/ledger.ts, checkout' });
  await add('naming style', { ruleAction: 'Use verbs.' });
  await add('entry point', { relatedFiles: 'main.go', scope: 'global' });
  for (let uses = 0; uses < 5; uses++) {
    await project.rulesVerify(unhelpful, { correct: false });
    await project.rulesApply(good);
  }
  rmSync(join(root, 'src/ledger.ts'));
  expect(await project.rulesPrune()).toEqual({ pruned: [stale, unhelpful], remaining: 3 });
});

test('the same rule is added once, and a bad one says why', async () => {
  const { root, project } = await taughtProject();
  const first = await project.rulesAdd('pattern', 'closing the months', { relatedFiles: './src/ledger.ts' });
  const again = await project.rulesAdd('pattern', 'Month closed', { relatedFiles: [join(root, 'src/ledger.ts')] });
  expect(again.rule_id).toBe(first.rule_id);
  await expect(project.rulesAdd('pattern', 'how is the month')).rejects.toThrow('needs 2 distinct words');
  await expect(project.rulesAdd('pattern', 'month end', { confidence: 2 })).rejects.toThrow('confidence');
  await expect(project.rulesVerify('nope')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect((await project.rulesList()).count).toBe(1);
});

test('an action lists targets as a sentence does, and one that the project lacks is named', async () => {
  const { project } = await taughtProject();
  const ruleAction = 'boost src/cart.ts, reconcile and src/leger.ts';
  expect(await project.rulesAdd('pattern', 'month end', { ruleAction })).toMatchObject({
    targets: ['src/cart.ts', 'reconcile', 'src/leger.ts'],
    warnings: ['No indexed file or symbol matches src/leger.ts.'],
  });
  expect(await project.rulesAdd('pattern', 'month end', { relatedFiles: 'src' })).not.toHaveProperty('warnings');
});

test('a global rule holds in every project, and a Chinese condition for either language', async () => {
  const { project, dataDir } = await taughtProject();
  const { project: other } = await taughtProject(STORE, { dataDir });
  const { rule_id } = await project.rulesAdd('pattern', '用户登录', { relatedFiles: 'src/ledger.ts', scope: 'global' });
  await project.rulesEnable(rule_id);
  await activeRule(project, 'pattern', 'month end', 'src/gateway.ts');
  expect(await searchedFiles(other, 'user login at month end')).toEqual(['src/ledger.ts']);
  expect(await searchedFiles(other, '用户如何登录')).toEqual(['src/ledger.ts']);
});

test('the commands add, list, enable and remove', async () => {
  const { root, project, env } = await taughtProject();
  await project.init();
  const run = (...args: string[]) => clew(root, args, { env });
  const [id] = run('rules', 'add', 'pattern', 'month end', 'src/ledger.ts').stdout.split(' ');
  expect(run('rules', 'enable', id).stdout).toContain('active');
  run('synonyms', 'add', 'ultimo', 'month', 'end');
  expect(run('explore', 'ultimo').stdout).toContain('## src/ledger.ts');
  run('rules', 'rm', id);
  expect(run('rules', 'list').stdout).toBe('No rules.\n');
  expect(run('synonyms', 'rm', 'unheard')).toMatchObject({ status: 1, stderr: expect.stringMatching(/^NOT_FOUND/) });
});
