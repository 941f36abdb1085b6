import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clew } from '../support/clew-command.ts';
import { scratchTree } from '../support/scratch-tree.ts';

function commandLine(cwd = scratchTree(), dataDir = scratchTree()) {
  return (...args: string[]) => clew(cwd, args, { env: { CLEW_DATA_DIR: dataDir, CLEW_MACHINE: 'desktop' } });
}

test('projects are registered, routed to and removed, and the command that is offered confirms', () => {
  const run = commandLine();
  run('machine', 'add', 'laptop', '--offline', '--reason', 'asleep');
  const { id } = JSON.parse(
    run('project', 'add', 'Rivvl', '/code/rivvl', '--machine', 'laptop', '--json').stdout,
  ).project;
  run('task', 'add', id, 'Ship it', '--state', 'running');
  expect(run('task', 'list').stdout).toMatch(/running .* Ship it/);

  const asked = run('route', "Open Zivil, it's late");
  expect(asked).toMatchObject({ status: 0, stdout: expect.stringContaining('Warning: laptop is offline (asleep).') });
  const [, tool, json] = /If so: clew call (\w+) '([^']+)'$/m.exec(asked.stdout)!;
  run('call', tool, json);
  expect(run('alias', 'list').stdout).toBe(`zivil  confirmed  ${id}\n`);
  run('project', 'remove', id);
  expect(run('route', 'Open Zivil')).toMatchObject({ status: 0, stdout: expect.stringContaining('not_in_graph') });
  expect(run('route', ' ')).toMatchObject({ status: 1, stderr: 'INVALID_ARGUMENT: utterance is blank.\n' });
});

test('init registers its folder once, and only warns if it cannot', () => {
  const parent = scratchTree({ 'shop/a.ts': 'export const a = 1;\n', 'a-file': '' });
  const root = join(parent, 'shop');
  const run = commandLine(root);
  run('init');
  expect(run('project', 'list').stdout).toContain(`shop on desktop  ${root}`);
  run('project', 'add', 'Store', '.');
  run('init');
  expect(JSON.parse(run('project', 'list', '--json').stdout).projects).toMatchObject([{ title: 'Store' }]);
  expect(commandLine(root, join(parent, 'a-file'))('init')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('not registered'),
  });
});

test('chat learns only from a plain yes, and keeps its question over a command', () => {
  const turns = [
    ['Open Zivil.', 'Did you mean Rivvl?'],
    ['sure', 'Did you mean Rivvl? Please answer yes or no.'],
    ['no', 'Cancelled.'],
    ['Open Zivil.', 'Did you mean Rivvl?'],
    ['Yep!', 'Routed to Rivvl on desktop.'],
    ['Open Portfolio.', 'Which one: (1) Portfolio on build-box or (2) Portfolio on laptop?'],
    ['/why', 'Type it as /why TEXT.'],
    ['not laptop', 'Selected Portfolio on build-box.'],
    ['/history Portfolio on build-box', '1 recent request for Portfolio on build-box.'],
  ];
  const input = [...turns.map(([said]) => said), '/quit', 'Open Rivvl.'].join('\n');
  const { status, stdout } = clew(scratchTree(), ['chat', '--sample'], { input });
  expect(status).toBe(0);
  expect(stdout.match(/(?<=^Clew > ).*/gm)).toEqual(turns.map(([, reply]) => reply));
  expect(stdout).toContain('  Learned pronunciation: zivil.\n');
  expect(stdout).toContain('  Warning: build-box is offline (powered off).\n');
});

test('the sample can be kept, to confirm a name, restart and have it recalled', () => {
  const [cwd, folder] = [scratchTree(), join(scratchTree(), 'sample')];
  const chat = (input: string) => clew(cwd, ['chat', '--sample', '--data-dir', folder], { input }).stdout;
  expect(chat('Open Zivil.\nyes')).toContain('Learned pronunciation: zivil.');
  const again = chat('Open Zivil.\n/running');
  expect(again).toContain('answered_from_memory');
  expect(again.match(/Task: Rebuild the gallery/g)).toHaveLength(1);
  expect(clew(cwd, ['route', 'Open Zivil.', '--data-dir', folder]).stdout).toContain('answered_from_memory');
});

test('the sample is not mixed in with real projects', () => {
  const dataDir = scratchTree();
  const run = commandLine(scratchTree(), dataDir);
  run('project', 'add', 'Shop', '/code/shop');
  expect(run('chat', '--sample', '--data-dir', dataDir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a new one'),
  });
  expect(run('project', 'list').stdout).not.toContain('Rivvl');
});

test("the demo passes with two server processes, and leaves the user's memory alone", () => {
  const run = commandLine();
  const { status, stdout } = run('demo');
  expect(status).toBe(0);
  expect(new Set(stdout.match(/process \d+/g)).size).toBe(2);
  expect(run('project', 'list').stdout).toBe('No project is registered.\n');
});
