import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { CLI, clew, initialised } from '../../../test/support/clew-command.ts';
import { scratchTree, writeTree, type Tree } from '../../../test/support/scratch-tree.ts';
import { uniqueBy } from '../../base/collections.ts';
import { findEntry } from '../../install/entry.ts';
import { parseConfig } from '../../install/file-edit.ts';
import { SCOPES, targetsIn } from '../../install/hosts.ts';
import { folderWithClew, scratchHome } from '../../install/machine.fixture.ts';

const MOVES_A_HOST = [
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'GEMINI_CLI_HOME',
  'COPILOT_HOME',
  'CLINE_MCP_SETTINGS_PATH',
  'QWEN_HOME',
  'JUNIE_HOME',
];

function homeWith(tree: Tree = {}, path = '') {
  const { home, machine, ...rest } = scratchHome(tree, { platform: process.platform });
  const env = {
    ...Object.fromEntries([...MOVES_A_HOST, 'APPDATA', 'LOCALAPPDATA', 'XDG_CONFIG_HOME'].map((name) => [name, ''])),
    HOME: home,
    USERPROFILE: home,
    CLEW_DATA_DIR: machine.dataDir,
    PATH: path,
  };
  return { ...rest, home, machine, env, run: (line: string) => clew(machine.cwd, line.split(' '), { env }) };
}

test("every target's entry starts the server, and the absolute ones need no PATH", async () => {
  const bin = folderWithClew();
  symlinkSync(process.execPath, join(bin, 'node'));
  const { machine, env, run } = homeWith({ 'project/pay.ts': 'export function pay() {}' }, bin);
  initialised(machine.cwd);
  const commands = SCOPES.flatMap((scope) => {
    expect(run(`install --target all --location ${scope} --yes`).status).toBe(0);
    return targetsIn(scope, machine).map(({ host, configs: [path] }) => {
      const { command, args = [] } = findEntry(parseConfig(path, readFileSync(path)), host) as Record<string, string[]>;
      return [command!, args].flat();
    });
  });
  expect(commands).toHaveLength(36);

  for (const [command, ...args] of uniqueBy(commands, String)) {
    const client = new Client({ name: 'test', version: '1' });
    const launch = { command: command!, args, cwd: machine.cwd, env: { ...env, PATH: command === 'clew' ? bin : '' } };
    await client.connect(new StdioClientTransport(launch));
    const { tools } = await client.listTools().finally(() => client.close());
    expect(tools.map(({ name }) => name)).toContain('codegraph_explore');
  }
});

test('a broken configuration is named and untouched, and the other hosts in use are installed', () => {
  const { home, run, read, json } = homeWith({ '.cursor/mcp.json': '{"a": ', '.gemini/': '' });
  const { status, stdout, stderr } = run('install --yes --modules graph --data-dir kept --env A=b=c --env B=');
  expect([status, read('.cursor/mcp.json')]).toEqual([1, '{"a": ']);
  expect(stderr).toContain(join(home, '.cursor/mcp.json'));
  expect(stdout).toContain(`created ${join(home, '.gemini/settings.json')}`);
  expect(json('.gemini/settings.json').mcpServers.clew).toEqual({
    command: process.execPath,
    args: [CLI, 'serve', '--mcp', '--modules', 'graph', '--data-dir', join(home, 'project/kept')],
    env: { A: 'b=c', B: '' },
  });
  expect(['.claude.json', 'project/.clew'].filter((path) => existsSync(join(home, path)))).toEqual([]);
  expect(run('uninstall --yes').status).toBe(0);
  expect(existsSync(join(home, '.gemini/settings.json'))).toBe(false);
});

test.each([
  ['install', 2, '--yes'],
  ['install --yes --target claude,emacs', 2, 'no target "emacs"'],
  ['install --yes --modules nothing', 2, 'no module "nothing"'],
  ['install --yes --env A', 2, '--env takes'],
  ['uninstall --yes --location nearby', 2, 'global, local'],
  ['install --dry-run', 0, join('.codex', 'AGENTS.md')],
  ['install --print', 0, 'config.toml\n[mcp_servers.clew]\ncommand = '],
  ['install --yes --target windsurf --location local', 0, 'Skipped'],
])('"%s" exits %i and writes nothing', (line, status, text) => {
  const { run, files } = homeWith({ '.codex/': '' });
  const before = files();
  const result = run(line);
  expect([result.status, files()]).toEqual([status, before]);
  expect(status === 0 ? result.stdout : result.stderr).toContain(text);
});

test('doctor passes a sound set-up, and gives the remedy for each fault', () => {
  const { home, machine, run, read, install } = homeWith({
    'project/pay.ts': 'export function pay() {}',
    '.kiro/': '',
  });
  install('cursor,codex', 'global', { modules: ['graph'] });
  expect(run('doctor').stdout).toMatch(/^note +Project .*clew init/m);
  initialised(machine.cwd);
  expect(run('cypher --write CREATE()').status).toBe(0);
  const sound = run('doctor');
  expect(sound.status).toBe(0);
  expect(sound.stdout).toMatch(/^ok +Index +1 file[^]*^ok +Memory[^]*^ok +Cursor[^]*^ok +Codex[^]*^note +Kiro/m);

  writeTree(home, {
    '.cursor/mcp.json': read('.cursor/mcp.json').replace(process.execPath, join(scratchTree(), 'node')),
    '.codex/config.toml': read('.codex/config.toml').replace(CLI, join(home, 'cli.js')),
    'project/.mcp.json': '{"mcpServers": {"clew": {"command": "clew"}}}',
    '.gemini/settings.json': '{',
    'project/AGENTS.md': '<!-- CLEW_START -->\n<!-- CLEW_END -->\n',
    'project/CLAUDE.md': '# Mine',
    '.local/share/clew/graphs/default/default/graph.db': 'not a database, and long enough to be read as one'.repeat(9),
  });
  const { status, stdout } = run('doctor');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^note +Instructions .*hides .*CLAUDE\.md/m);
  expect(stdout).toMatch(/^fault +Memory .*graph\.db/m);
  expect(stdout).toMatch(/^fault +Cursor .*node, which is gone. Run: clew install --target cursor --modules graph$/m);
  expect(stdout).toMatch(/^fault +Codex .*cli\.js, which is gone/m);
  expect(stdout).toMatch(/^fault +Claude Code .*not on PATH. Run: clew install --target claude --location local$/m);
  expect(stdout).toMatch(/^fault +Gemini CLI .*not valid JSON/m);
});
