import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, clew, initialised, isolatedEnvironment } from '../support/clew-command.ts';
import { scratchMemory } from '../support/scratch-memory.ts';
import { scratchTree, type Tree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';

function commandIn(tree: Tree = {}) {
  const folder = scratchTree(tree);
  const env = { CLEW_DATA_DIR: scratchTree() };
  return (args: string[], input?: string) => clew(folder, args, { env, input });
}

test('cypher writes only with --write, and prints a table, CSV or JSON', () => {
  const run = commandIn({ 'seed.cypher': "CREATE (:P {name: $name, n: $n}); // one;\nCREATE (:P {name: 'x;\\ny'})" });
  const seed = ['cypher', '-f', 'seed.cypher', '--param', 'name=Ann, "A"', '--param', 'n=9007199254740993'];
  expect(run(seed)).toMatchObject({ status: 1, stderr: expect.stringMatching(/^READ_ONLY: /) });
  expect(run([...seed, '--write']).status).toBe(0);
  const query = ['cypher', 'MATCH (p:P) RETURN p.name AS name, p.n AS n'];
  expect(run(query).stdout.split('\n')).toEqual([
    'name      n',
    '--------  ----------------',
    'Ann, "A"  9007199254740993',
    'x;\\ny     null',
    '(2 rows)',
    '',
  ]);
  expect(run([...query, '--csv']).stdout).toBe('name,n\n"Ann, ""A""",9007199254740993\n"x;\ny",\n');
  const [, first] = JSON.parse(run(['graph', 'snapshots', '--json']).stdout);
  expect(JSON.parse(run([...query, '--json', '--at', first.snapshot_id]).stdout)).toMatchObject({ row_count: 1 });
});

test('the REPL ends a statement at a semicolon, and goes on after a failure', () => {
  const typed = 'CREATE (:A\n{x: 1}); oops;\nMATCH (a:A)\nRETURN a.x AS x;\n';
  const { status, stdout, stderr } = commandIn()(['cypher', '--write', '--csv'], typed);
  expect([status, stdout, stderr]).toEqual([1, 'x\n1\n', expect.stringMatching(/^SYNTAX: /)]);
});

test('--watch prints the rows again when they change', async () => {
  const dataDir = scratchTree();
  const args = [CLI, 'cypher', 'MATCH (n:A) RETURN count(n) AS n', '--watch', '--json', '--data-dir', dataDir];
  const child = spawn(process.execPath, args, { env: isolatedEnvironment() });
  onTestFinished(() => void child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const nextRows = async () => JSON.parse((await lines.next()).value).rows;
  expect(await nextRows()).toEqual([{ n: 0 }]);
  await (await scratchMemory({ dataDir })).writeQuery('CREATE (:A)');
  expect(await nextRows()).toEqual([{ n: 1 }]);
});

test('the graph commands import, back up, compact, restore and export', () => {
  const run = commandIn({ 'people.csv': 'id;age\r\nann;30\r\n' });
  expect(JSON.parse(run(['graph', 'import', 'people.csv', '--label', 'P']).stdout)).toMatchObject({ nodes_added: 1 });
  expect(run(['graph', 'backup', 'copy']).status).toBe(0);
  expect(run(['graph', 'compact', '--keep', '1']).stdout).toBe('Dropped 1 snapshot.\n');
  expect(run(['graph', 'restore', 'copy']).stderr).toMatch(/^CONFLICT: .*--force/);
  expect(run(['graph', 'restore', 'copy', '--force']).status).toBe(0);
  expect(run(['graph', 'export']).stdout).toBe('{"$node":0,"labels":["P"],"properties":{"id":"ann","age":30}}\n');
  expect(run(['cypher', 'CREATE ()', '--write', '--routing']).stderr).toMatch(/^RESERVED: /);
});

test("--code lists a function's callers", () => {
  const root = initialised(scratchTree(SHOP));
  const query = "MATCH (caller)-[:CALLS]->(:Function {name: 'checkout'}) RETURN caller.name AS name";
  expect(JSON.parse(clew(root, ['cypher', '--code', '--json', query]).stdout)).toMatchObject({
    snapshot_id: null,
    rows: [{ name: 'paysInFull' }],
  });
});

test('--csv writes no text that a spreadsheet would run, and leaves numbers alone', () => {
  const values = ['=1+1', '+1 555', '@ann', '- fix', ' =A1', 'a;=A1', 'to do:\n- rest', 'a=b', -1, -0.5];
  const args = [
    'cypher',
    'UNWIND $values AS v RETURN v AS `=v`',
    '--csv',
    '--param',
    `values=${JSON.stringify(values)}`,
  ];
  expect(commandIn()(args).stdout).toBe(
    `'=v\n'=1+1\n'+1 555\n'@ann\n'- fix\n' =A1\n"a;'=A1"\n"to do:\n- rest"\na=b\n-1\n-0.5\n`,
  );
});

test("--at takes a commit's number", () => {
  const run = commandIn();
  run(['cypher', '--write', 'CREATE (:A); CREATE (:B)']);
  expect(run(['cypher', 'MATCH (n) RETURN count(n) AS n', '--csv', '--at', '1']).stdout).toBe('n\n1\n');
  expect(run(['graph', 'export', '--at', '1']).stdout).toBe('{"$node":0,"labels":["A"],"properties":{}}\n');
});
