import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { clew, initialised } from '../../test/support/clew-command.ts';
import { scratchTree } from '../../test/support/scratch-tree.ts';
import { SHOP } from '../../test/support/shop.ts';
import { commandsOf, wordsOf } from '../operations/command.ts';
import { COMMAND_MODULES, RULES_MODULE } from '../operations/modules.ts';
import { defineOperation, type Operation } from '../operations/operation.ts';
import { runCommandLine, wholeProgram } from './program.ts';
import * as terminal from './terminal.ts';

const greet = defineOperation({
  name: 'rules_greet',
  summary: 'Greet people',
  input: z.object({
    first_names: z.array(z.string()),
    times: z.int().default(1).describe('How often'),
    tone: z.enum(['soft', 'loud']).default('soft'),
    extras: z.record(z.string(), z.unknown()).optional(),
  }),
  run: async (input) => input,
  render: (output) => JSON.stringify(output),
  command: {
    usage: 'rules greet <first-names...>',
    switches: [{ flag: '--shout', help: 'Be loud', gives: { tone: 'loud' } }],
    lines: ({ first_names, tone }) => first_names.map((name) => `${tone} hello, ${name}`),
  },
});

async function withOperation(operation: Operation): Promise<void> {
  const operations = [...(await RULES_MODULE.load()), operation];
  vi.spyOn(RULES_MODULE, 'load').mockResolvedValue(operations);
  onTestFinished(() => void vi.restoreAllMocks());
}

test('an operation that is added to a module has its command, with flags, text and JSON', async () => {
  await withOperation(greet);
  const lines = vi.spyOn(terminal, 'printLines').mockReturnValue();
  const json = vi.spyOn(terminal, 'printJson').mockReturnValue();
  const run = (...args: string[]) => runCommandLine(['rules', 'greet', ...args, '--data-dir', scratchTree()]);

  await run('Ann', 'Bo', '--shout');
  expect(lines).toHaveBeenCalledWith(['loud hello, Ann', 'loud hello, Bo']);
  await run('Ann', '--times', '3', '--extras', '{"hat": true}', '--json');
  expect(json).toHaveBeenCalledWith({ first_names: ['Ann'], times: 3, tone: 'soft', extras: { hat: true } });
  const rules = (await wholeProgram()).commands.find((command) => command.name() === 'rules')!;
  expect(rules.commands.at(-1)!.helpInformation()).toMatch(/--times <n> +How often \(default: 1\)/);
});

test('every operation has a command, in a group that its module describes', async () => {
  const without: string[] = [];
  for (const module of COMMAND_MODULES) {
    const operations = await module.load();
    const words = operations.flatMap(commandsOf).map(wordsOf);
    const groups = new Set(words.flatMap((each) => each.slice(0, -1)));
    expect(groups).toEqual(new Set(Object.keys(module.commandGroups ?? {})));
    expect(words.map(([first]) => first)).toEqual(expect.arrayContaining([...(module.frequentCommands ?? [])]));
    without.push(...operations.filter(({ command }) => !command).map(({ name }) => name));
  }
  // `clew cypher` runs these two.
  expect(without).toEqual(['read_query', 'write_query']);
});

function commandLine(cwd = scratchTree()) {
  const env = { CLEW_DATA_DIR: scratchTree(), CLEW_MACHINE: 'desktop' };
  return (...args: string[]) => {
    const { stdout, stderr } = clew(cwd, args, { env });
    return stdout + stderr;
  };
}

test('graph memory is filled, asked, viewed and given skills from a shell', () => {
  const run = commandLine();
  const nodes = [
    { label: 'Person', id: 'ann', properties: { name: 'Ann' } },
    { label: 'Bug', id: 'b1', properties: { owner: 'Ann' } },
  ];
  expect(run('graph', 'ingest', '--added-nodes', JSON.stringify(nodes))).toMatch(/^nodes_added +2$/m);
  expect(run('graph', 'ingest', '--added-nodes', '[oops')).toContain('It is not JSON');
  const rule = 'Link Bug to Person as OWNED_BY when owner equals name';
  expect(run('skills', 'add', 'owners', rule)).toBe(`owners  1 OWNED_BY relationship  ${rule}\n`);
  expect(run('graph', 'schema')).toMatch(/^label Bug \(1\): .*owner/m);
  expect(run('graph', 'ask', 'how many bugs')).toMatch(/^Count: 1\n/);
  run('views', 'add', 'people', 'MATCH (p:Person) RETURN p.name AS name');
  expect(run('views', 'show', 'people')).toMatch(/^name\n-+\nAnn\n\(1 row\)\nFrontier: \d+\n$/);
  run('views', 'rm', 'people');
  expect(run('views', 'list')).toBe('No views.\n');
});

test('a project is configured, pinned and taught from a shell', () => {
  const run = commandLine(initialised(scratchTree(SHOP)));
  expect(run('config', 'set', 'max_hops', '3')).toBe('Saved max_hops = 3.\n');
  expect(run('config')).toMatch(/^max_hops +3$/m);
  expect(run('health')).toMatch(/^status +ok$/m);
  expect(run('snapshots', 'create')).toBe('Pinned 5 files as version 1.\n');
  expect(run('snapshots', 'read', '1', 'src/cart.ts')).toBe(`${SHOP['src/cart.ts'].replace(/\n$/, '')}\n`);
  const [id] = run('rules', 'add', 'pattern', 'sales tax', 'src/cart.ts').split(' ');
  expect(run('rules', 'verify', id!, '--wrong')).toContain('(+0 -1)');
  expect(run('synonyms', 'add', ' ', 'tax')).toBe('INVALID_ARGUMENT: term is empty.\n');
});

test("a route's question is answered, and its project asked about, from a shell", () => {
  const run = commandLine();
  const { id } = JSON.parse(run('project', 'add', 'Rivvl', '/code/rivvl', '--json')).project;
  expect(run('route', 'Open Zivil')).toContain('Did you mean Rivvl?');
  expect(run('confirm', 'Open Zivil', id)).toContain('Learned pronunciation: zivil.');
  expect(run('project', 'history', 'Rivvl')).toContain('Open Zivil');
  expect(run('machine', 'add', 'laptop', '--online', '--offline')).toContain('cannot be used with');
});
