import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clew, initialised } from '../../../test/support/clew-command.ts';
import { scratchTree, writeTree, type Tree } from '../../../test/support/scratch-tree.ts';

const PAY =
  'export function pay(amount: number) {\n  return amount;\n}\nexport const tip = () =>\n  pay(\n    1,\n  );\n';
const FILES = { 'src/pay.ts': PAY, 'app/cart.ts': "import { pay } from '../src/pay';\nexport const total = pay(5);\n" };
const WIDER = PAY.replace('number', 'number, unit: string').replace('1,', "1, 'EUR',");
const LEFT =
  'The signature of pay changed, and this edit did not touch 1 call of it:\n  app/cart.ts:2: export const total = pay(5);';
const noteFile = (about: string, text: string) => `---\nabout: ${about}\n---\n\n${text}\n`;

function project(tree: Tree = {}) {
  const root = initialised(scratchTree({ ...FILES, ...tree }));
  const env = { CLEW_DATA_DIR: scratchTree() };
  function reply(event: string, payload: object) {
    const { status, stdout, stderr } = clew(scratchTree(), ['hook', event], { env, input: JSON.stringify(payload) });
    expect([status, stderr]).toEqual([0, '']);
    return stdout && JSON.parse(stdout);
  }
  const hook = (event: string, tool_input: object = {}, rest: object = {}): string =>
    reply(event, { cwd: root, hook_event_name: 'Event', tool_input, ...rest }).hookSpecificOutput?.additionalContext ??
    '';
  return { root, env, reply, hook, run: (...args: string[]) => clew(root, args, { env }) };
}

test('with nothing to add, it prints and stores nothing', () => {
  const { root, env, reply } = project();
  const tool_input = { file_path: 'src/pay.ts', old_string: 'return 0', new_string: 'return amount' };
  for (const event of ['start', 'read', 'edit']) expect(reply(event, { cwd: root, tool_input })).toBe('');
  expect(readdirSync(env.CLEW_DATA_DIR)).toEqual([]);
});

test.each([
  [['read'], 'not JSON'],
  [['read'], 'null'],
  [['edit'], '{"cwd":"/no/such/folder","tool_input":{"file_path":"a\\u0000"}}'],
  [['stop'], '{}'],
  [['start', '--unknown'], '{}'],
])('%j with %s does not fail the call', (args, input) => {
  expect(clew(scratchTree(), ['hook', ...args], { input })).toMatchObject({ status: 0, stdout: '' });
});

test("the brief comes at the start, in each host's form", () => {
  const { root, reply } = project({ '.clew-notes/a.md': 'Run the tests with make.' });
  const text = expect.stringContaining('- Run the tests with make.');
  expect(reply('start', { cwd: root, hook_event_name: 'SessionStart' })).toEqual({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text },
  });
  expect(reply('start', { workspace_roots: [root], hook_event_name: 'sessionStart' })).toEqual({
    additional_context: text,
  });
  expect(reply('start', { cwd: root, sessionId: 'a' })).toEqual({ additionalContext: text });
});

test('a note is told once to each agent, and again when it goes stale or the context starts anew', () => {
  const { root, hook, run } = project();
  run('remember', 'Amounts are cents.', '--about', 'src/pay.ts#pay');
  const read = (rest = {}) => hook('read', { file_path: join(root, 'src/pay.ts') }, { session_id: 'a', ...rest });
  expect(read()).toBe('Notes kept with Clew on this code:\nNote (fresh, untrusted): Amounts are cents. (about pay)');
  expect(read()).toBe('');
  expect(read({ agent_id: 'b' })).toContain('cents');
  writeTree(root, { 'src/pay.ts': PAY.replace('return amount', 'return -amount') });
  expect(hook('edit', { file_path: 'src/pay.ts' }, { session_id: 'a' })).toContain('Note (stale');
  expect(hook('start', {}, { session_id: 'a' })).toContain('1 of them stale');
  expect(read()).toContain('cents');
});

test("a file counts as read through the shell or Copilot's tool, and only its own notes come", () => {
  const { root, hook, reply } = project({ '.clew-notes/a.md': noteFile('src/pay.ts', 'Audited.') });
  expect(hook('read', { command: `pwd && sed -n '1,80p' "src/pay.ts" | head` })).toContain(
    'Audited. (about src/pay.ts)',
  );
  expect(hook('read', { command: 'wc src/pay.ts; cat app/cart.ts' })).toBe('');
  expect(reply('read', { cwd: root, toolArgs: '{"path":"src/pay.ts"}' }).additionalContext).toContain('Audited.');
});

test('however the host tells of an edit, the calls that it left are listed', () => {
  const { root, hook } = project();
  for (const line of ['init -q', 'add .', '-c user.name=a -c user.email=a@example.com commit -qm a']) {
    execFileSync('git', line.split(' '), { cwd: root });
  }
  writeTree(root, { 'src/pay.ts': WIDER });
  const file_path = 'src/pay.ts';
  expect(hook('edit', { file_path })).toBe(LEFT);
  rmSync(join(root, '.git'), { recursive: true });
  expect(hook('edit', { file_path }, { tool_response: { originalFile: PAY } })).toBe(LEFT);
  expect(hook('edit', { file_path, old_string: 'number', new_string: 'number, unit: string' })).toMatch(
    /2 calls[^]*src\/pay.ts:5/,
  );
  const patch = [
    '*** Begin Patch',
    '*** Update File: src/pay.ts',
    '@@',
    `-${PAY.split('\n')[0]}`,
    `+${WIDER.split('\n')[0]}`,
    '@@ tip',
    '   pay(',
    '-    1,',
    "+    1, 'EUR',",
    '*** End Patch',
  ];
  expect(hook('edit', { command: patch.join('\n') })).toBe(LEFT);
});

test('the calls of a renamed function and of a constructor are found', () => {
  const till = 'export class Till {\n  constructor(a) {}\n}\n';
  const { root, hook } = project({ 'till.ts': till, 'shop.ts': "import { Till } from './till';\nnew Till(1);\n" });
  writeTree(root, { 'src/pay.ts': PAY.replaceAll('pay', 'charge'), 'till.ts': till.replace('(a)', '(a, b)') });
  expect(hook('edit', { file_path: 'src/pay.ts', old_string: 'pay', new_string: 'charge', replace_all: true })).toMatch(
    /^pay was removed or renamed.* 1 call of it:\n  app\/cart.ts:2 \(possible\)/,
  );
  expect(hook('edit', { file_path: 'till.ts', old_string: '(a)', new_string: '(a, b)' })).toContain(
    'shop.ts:2: new Till(1);',
  );
});

test('a reply stays within 1,000 bytes, and counts what it leaves out', () => {
  const notes = Array.from({ length: 30 }, (_, at) => {
    const text = `${at} ${'金额以分计。'.repeat(50)}`;
    return [`.clew-notes/n${at}.md`, at % 2 ? text : noteFile('src/pay.ts', text)];
  });
  const many = `import { pay } from './src/pay';\n${'pay(1);\n'.repeat(99)}`;
  const { root, hook } = project({ ...Object.fromEntries(notes), 'many.ts': many });
  writeTree(root, { 'src/pay.ts': WIDER });
  const replies = [hook('start'), hook('edit', { file_path: 'src/pay.ts' }, { tool_response: { originalFile: PAY } })];
  expect(replies[1]).toMatch(/100 calls[^]*and \d+ more: use callers/);
  for (const text of replies) {
    expect(text).toMatch(/金额[^]*\d+ more notes/);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1000);
  }
});

test("it builds no index, and the project's notes come without one", () => {
  const { root, hook } = project({
    '.clew-notes/a.md': noteFile('src/pay.ts', 'Audited.'),
    '.clew-notes/b.md': 'Use make.',
  });
  const outdated = readFileSync(join(root, '.clew/current.json'), 'utf8').replace('"indexer":"', '"indexer":"old');
  writeTree(root, { '.clew/current.json': outdated });
  expect(hook('read', { file_path: 'src/pay.ts' })).toBe('');
  expect(hook('start')).toContain('Use make.');
  expect(readFileSync(join(root, '.clew/current.json'), 'utf8')).toBe(outdated);
});
