// What an agent's sandbox does to Clew, imitated with permissions. `npm run test:sandbox` uses Codex's own.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, isolatedEnvironment } from './support/clew-command.ts';
import { scratchTree } from './support/scratch-tree.ts';

const WITHOUT_PRIVILEGE =
  process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
const FILES = {
  'pay.ts': "import { toReceipt } from './receipt';\nexport function pay() { return toReceipt(); }\n",
  'receipt.ts': 'export function toReceipt() { return 1; }\n',
};

function sandboxedProject(variables: Record<string, string> = {}) {
  const root = scratchTree(FILES);
  const env = isolatedEnvironment(variables);
  const home = env['XDG_DATA_HOME']!;
  const run = (launcher: string[], args: string[]) => {
    const [program, ...rest] = [...launcher, process.execPath, CLI, ...args];
    return spawnSync(program!, rest, { cwd: root, env: { ...env, TMPDIR: home }, encoding: 'utf8' });
  };
  const closing =
    (...folders: string[]) =>
    (...args: string[]) => {
      spawnSync('chmod', ['-R', 'a-w', ...folders]);
      const result = run(WITHOUT_PRIVILEGE, args);
      spawnSync('chmod', ['-R', 'u+w', ...folders]);
      return result;
    };
  const outside = (...args: string[]) => run([], args);
  const heldFiles = () =>
    readdirSync(join(root, '.clew'), { recursive: true }).filter((name) => String(name).endsWith('.md'));
  expect(outside('init').status).toBe(0);
  return { root, outside, heldFiles, readOnly: closing(root, home), workspaceWrite: closing(home) };
}

describe.skipIf(process.platform === 'win32')('where nothing can be written', () => {
  test('the stored index answers, with notes, and edits are seen all the same', () => {
    const { root, outside, readOnly } = sandboxedProject();
    outside('remember', 'Receipts are in cents.', '--about', 'toReceipt');
    const { stdout } = outside('explore', 'toReceipt');
    expect(stdout).toContain('Receipts are in cents.');
    expect(readOnly('explore', 'toReceipt')).toMatchObject({ stdout, stderr: '' });
    expect(readOnly('recall').stdout).toContain('Receipts are in cents.');
    expect(readOnly('call', 'snapshot_status').stdout).toContain('"current_version"');

    writeFileSync(
      join(root, 'refund.ts'),
      "import { toReceipt } from './receipt';\nexport const refund = () => toReceipt();\n",
    );
    rmSync(join(root, 'pay.ts'));
    const edited = readOnly('explore', 'toReceipt');
    expect(edited.stdout).toContain('refund');
    expect(edited).toMatchObject({ stdout: outside('explore', 'toReceipt').stdout, stderr: '' });
  });

  test('a damaged index is built in memory, and writers say that they failed', () => {
    const { root, outside, readOnly } = sandboxedProject();
    const { stdout } = outside('callers', 'toReceipt');
    appendFileSync(join(root, '.clew/current.json'), 'damage');
    expect(readOnly('callers', 'toReceipt')).toMatchObject({ stdout, stderr: expect.stringContaining('in memory') });
    for (const writer of [['init'], ['remember', 'Lost.'], ['call', 'snapshot_create']]) {
      expect(readOnly(...writer)).toMatchObject({ status: 1, stderr: expect.stringMatching(/^STORAGE: /m) });
    }
  });
});

describe.skipIf(process.platform === 'win32')('where only the project can be written', () => {
  test('a note is held, outlasts a rebuild, and is taken over by the next answer outside', () => {
    const { outside, workspaceWrite, heldFiles } = sandboxedProject();
    const old = JSON.parse(outside('remember', 'Receipts are in euros.', '--about', 'toReceipt', '--json').stdout).note
      .id;
    expect(workspaceWrite('remember', 'Receipts are in cents.', '--replaces', old).stdout).toContain('held in .clew/');
    workspaceWrite('index');
    expect(workspaceWrite('explore', 'toReceipt').stdout).toMatch(/^(?!.*euros).*in cents/s);
    outside('explore', 'toReceipt', '--data-dir', scratchTree());
    expect(heldFiles()).toHaveLength(1);

    outside('callers', 'toReceipt');
    expect(heldFiles()).toEqual([]);
    const stored = outside('cypher', '--routing', '--csv', 'MATCH (n:Note) RETURN n.text AS text');
    expect(stored.stdout).toBe('text\nReceipts are in cents.\n');
  });

  test('a held note can be forgotten, and uninit loses none', () => {
    const { root, outside, workspaceWrite } = sandboxedProject();
    workspaceWrite('remember', 'Deploy on Mondays.');
    const { id } = JSON.parse(workspaceWrite('remember', 'A mistake.', '--json').stdout).note;
    expect(workspaceWrite('forget', id).status).toBe(0);
    expect(workspaceWrite('uninit')).toMatchObject({ status: 1, stderr: expect.stringContaining('holds notes') });
    expect(outside('uninit').status).toBe(0);
    expect(existsSync(join(root, '.clew'))).toBe(false);
    outside('init');
    expect(outside('recall').stdout).toMatch(/^(?!.*mistake).*Mondays/s);
  });

  test("a team's note is held, and then waits with the unsent ones", async () => {
    const gone = createServer().listen(0, '127.0.0.1');
    await once(gone, 'listening');
    const { port } = gone.address() as AddressInfo;
    await once(gone.close(), 'close');
    const { outside, workspaceWrite, heldFiles } = sandboxedProject({ CLEW_FALKOR_URL: `redis://127.0.0.1:${port}` });
    expect(workspaceWrite('remember', 'Deploy on Mondays.').stdout).toContain('held in .clew/');
    expect(workspaceWrite('recall').stdout).toMatch(/held in \.clew\n +Deploy on Mondays/);
    expect(outside('recall').stdout).toMatch(/not sent to the team yet\n +Deploy on Mondays/);
    expect(heldFiles()).toEqual([]);
  });
});
