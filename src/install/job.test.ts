import { appendFileSync, chmodSync, existsSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLI } from '../../test/support/clew-command.ts';
import { writeTree } from '../../test/support/scratch-tree.ts';
import { HOSTS, SCOPES, targetsIn } from './hosts.ts';
import { folderWithClew, scratchHome } from './machine.fixture.ts';
import { PendingEdits } from './pending-edits.ts';

const RECEIPT = '.local/share/clew/install-receipt.json';
const ABSOLUTE = { command: process.execPath, args: [CLI, 'serve', '--mcp'] };
const PLAIN = { command: 'clew', args: ['serve', '--mcp'] };
const SECTION = '<!-- CLEW_START -->';

const LIVED_IN = {
  '.claude.json': '{\n  "numStartups": 7,\n  "mcpServers": {}\n}',
  '.claude/settings.json': '{\n  "permissions": {\n    "allow": [\n      "Read"\n    ]\n  }\n}\n',
  '.claude/CLAUDE.md': '# Mine',
  '.codex/config.toml': '\ufeff# mine\r\nmodel = "m"\r\n\r\n[mcp_servers.other]\r\ncommand = "o" # why\r\n',
  '.cursor/mcp.json': '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"other": {"command":"o"} // why\r\n\t}\r\n}\r\n',
  '.gemini/settings.json': '{"mcpServers":{"clew":{"command":"npx","env":{"TOKEN":"secret"}}}}',
  '.config/zed/settings.json': '// Zed settings\n{\n  "theme": "One",\n}\n',
  '.config/opencode/opencode.json': '',
  '.config/opencode/AGENTS.md': 'Before\n<!-- CLEW_START -->\nold\n<!-- CLEW_END -->\nAfter\n',
  'project/AGENTS.md': '# Rules\r\n',
  'project/CLAUDE.md': '# Mine\n',
  'project/.rules': 'Mine',
  '.gemini/antigravity/mcp_config.json': '{}',
};

test('comments, siblings, CRLF, a BOM, the mode and a symlink survive, and a repeat changes nothing', () => {
  const { home, install, uninstall, read, files } = scratchHome({
    'dotfiles/mcp': LIVED_IN['.cursor/mcp.json'],
    '.cursor/': '',
  });
  chmodSync(join(home, 'dotfiles/mcp'), 0o640);
  symlinkSync('../dotfiles/mcp', join(home, '.cursor/mcp.json'));
  const before = files();

  install('cursor');
  expect(read('dotfiles/mcp').split('\r\n')).toEqual([
    '\ufeff{',
    '\t"mcpServers": {',
    '\t\t"other": {"command":"o"}, // why',
    '\t\t"clew": {',
    `\t\t\t"command": "${process.execPath}",`,
    `\t\t\t"args": ["${CLI}", "serve", "--mcp", "--path", "\${workspaceFolder}"]`,
    '\t\t}',
    '\t}',
    '}',
    '',
  ]);
  const installed = files();
  expect(installed['.cursor/mcp.json']).toBe(before['.cursor/mcp.json']);
  expect(installed['dotfiles/mcp']).toMatch(/^100640 /);

  const { ino } = statSync(join(home, 'dotfiles/mcp'));
  expect(install('cursor')[0]!.changes).toEqual([]);
  expect([files(), statSync(join(home, 'dotfiles/mcp')).ino]).toEqual([installed, ino]);
  uninstall();
  expect(files()).toEqual(before);
});

test('after any installs and uninstalls in any home, uninstalling all restores every byte and folder', () => {
  const step = fc.record({
    direction: fc.constantFrom('install', 'install', 'uninstall'),
    ids: fc.subarray(HOSTS.map(({ id }) => id)),
    scope: fc.constantFrom(...SCOPES),
    choices: fc.constantFrom(
      {},
      { hooks: true },
      { hooks: true, dataDir: '/data' },
      { modules: ['graph'] },
      { env: { A: '1' } },
      { env: { A: '2', TOKEN: 'x' } },
    ),
  });
  const property = fc.property(
    fc.subarray(Object.entries(LIVED_IN)),
    fc.array(step, { maxLength: 4 }),
    (tree, steps) => {
      const home = scratchHome(Object.fromEntries(tree));
      const before = home.files();
      // Uninstalling what was never installed would remove the entry and the section that some homes start with.
      const installed = { global: new Set<string>(), local: new Set<string>() };
      for (const { direction, ids, scope, choices } of steps) {
        const chosen = ids.filter((id) => direction === 'install' || installed[scope].delete(id));
        if (direction === 'install') for (const id of ids) installed[scope].add(id);
        expect(home[direction](chosen.join(), scope, choices).filter(({ problem }) => problem)).toEqual([]);
      }
      for (const scope of SCOPES) home.uninstall([...installed[scope]].join(), scope);
      expect(home.files()).toEqual(before);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 30 });
});

test('uninstalling keeps what was added since, also in a file that installing created', () => {
  const { home, install, uninstall, read } = scratchHome(LIVED_IN);
  install();
  appendFileSync(join(home, '.codex/config.toml'), '\r\n[mcp_servers.later]\r\ncommand = "l"\r\n');
  appendFileSync(join(home, '.codex/AGENTS.md'), 'Later\n');
  const kiro = '.kiro/settings/mcp.json';
  writeTree(home, { [kiro]: read(kiro).replace(/\n {4}\}/, '$&,\n    "later": {}'), '.copilot/log': '' });
  uninstall();
  expect(read('.codex/config.toml')).toBe(
    `${LIVED_IN['.codex/config.toml']}\r\n[mcp_servers.later]\r\ncommand = "l"\r\n`,
  );
  expect(read('.codex/AGENTS.md')).toBe('Later\n');
  expect(read(kiro)).toBe('{\n  "mcpServers": {\n    "later": {}\n  }\n}\n');
  expect(['.kiro/steering', '.copilot/log'].map((path) => existsSync(join(home, path)))).toEqual([false, true]);
});

test('uninstalling works after the host has rewritten its file in its own style', () => {
  const { home, install, uninstall, json } = scratchHome(LIVED_IN);
  install('claude');
  writeTree(home, { '.claude.json': JSON.stringify({ projects: {}, ...json('.claude.json'), numStartups: 8 }) });
  uninstall();
  expect(json('.claude.json')).toEqual({ projects: {}, numStartups: 8, mcpServers: {} });
});

test("an existing entry keeps the user's keys, which stay out of the receipt", () => {
  const copilot = '{"mcpServers":{"clew":{"tools":["one"]}}}';
  const kiro = '{"mcpServers":{"clew":{"autoApprove":["one"]}}}';
  const home = scratchHome({ ...LIVED_IN, '.copilot/mcp-config.json': copilot, '.kiro/settings/mcp.json': kiro });
  home.install('all', 'global', { env: { A: '1' } });
  expect(home.json('.gemini/settings.json').mcpServers.clew).toEqual({ ...ABSOLUTE, env: { TOKEN: 'secret', A: '1' } });
  expect(home.json('.copilot/mcp-config.json').mcpServers.clew.tools).toEqual(['one']);
  expect(home.json('.kiro/settings/mcp.json').mcpServers.clew.autoApprove).toEqual(['one', 'codegraph_explore']);
  expect(home.read(RECEIPT)).not.toContain('secret');
  expect(home.uninstall('gemini')[0]!.note).toContain('Uninstall again');
  expect(home.uninstall('gemini')[0]!.note).toBeUndefined();
  expect(home.json('.gemini/settings.json')).toEqual({ mcpServers: {} });
});

test('with no receipt, only the entry, the permissions and the section go', () => {
  const { home, install, uninstall, read, json } = scratchHome(LIVED_IN, { env: { PATH: folderWithClew() } });
  install();
  rmSync(join(home, RECEIPT));
  uninstall();
  for (const path of [
    '.claude/settings.json',
    '.claude/CLAUDE.md',
    '.codex/config.toml',
    '.cursor/mcp.json',
  ] as const) {
    expect(read(path)).toBe(LIVED_IN[path]);
  }
  expect(json('.config/zed/settings.json')).toEqual({ theme: 'One', context_servers: {} });
  expect(read('.config/opencode/AGENTS.md')).toBe('Before\nAfter\n');
});

test.each([
  ['claude', '.claude.json', '{\n"a": }', 'is not valid JSON (line 2: value expected)'],
  ['claude', '.claude.json', '[]', 'needs an object at the top'],
  ['claude', '.claude.json', '{"mcpServers": null}', 'needs an object in "mcpServers"'],
  ['claude', '.claude.json', '{"mcpServers": {"clew": 1}}', 'needs an object in "mcpServers.clew"'],
  ['claude', '.claude.json', '{"mcpServers": {"clew": {"url": "u"}}}', 'has a remote server'],
  ['claude', '.claude.json', Buffer.from('\ufeff{}', 'utf16le'), 'is not UTF-8'],
  ['claude', '.claude.json/', '', 'is not a file'],
  ['claude', '.claude/settings.json', '{"permissions": {"allow": {}}}', 'needs a list in "permissions.allow"'],
  ['claude', '.claude/CLAUDE.md', `${SECTION}\nMine`, `needs one ${SECTION}`],
  ['codex', '.codex/config.toml', 'a = 1\na = 2', 'is not valid TOML (line 2'],
  ['codex', '.codex/config.toml', '[[mcp_servers]]', 'needs an object in "mcp_servers"'],
])('%s is left untouched when its %s holds %j', (id, path, content, problem) => {
  const { home, install, files } = scratchHome({ [path]: content });
  const before = files();
  expect(install(id)[0]!.problem).toContain(`${join(home, path.replace(/\/$/, ''))} ${problem}`);
  expect(files()).toEqual(before);
});

test('a file that cannot be written leaves nothing behind', () => {
  const { install, files } = scratchHome({ '.claude': 'a file where the folder should be' });
  const before = files();
  expect(install('claude')[0]!.problem).toContain('.claude');
  expect(files()).toEqual(before);
});

test('a file that was broken after installing is uninstalled once it is mended', () => {
  const { home, install, uninstall, read, files } = scratchHome({ '.cursor/mcp.json': '{' });
  const before = files();
  install('zed');
  const path = '.config/zed/settings.json';
  const sound = read(path);
  writeTree(home, { [path]: `${sound}]` });
  expect(uninstall().flatMap(({ host, problem }) => (problem ? host.id : []))).toEqual(['zed']);
  writeTree(home, { [path]: sound });
  uninstall();
  expect(files()).toEqual(before);
});

test.each([true, false])('a shared section stays until its last host goes (receipt: %s)', (hasReceipt) => {
  const { home, install, uninstall, read } = scratchHome({ 'project/AGENTS.md': '# Rules\n' });
  install('claude,codex,cursor', 'local');
  if (!hasReceipt) rmSync(join(home, RECEIPT));
  expect(existsSync(join(home, 'project/CLAUDE.md'))).toBe(false);
  uninstall('claude,cursor,vscode', 'local');
  expect(read('project/AGENTS.md').split(SECTION)).toHaveLength(2);
  uninstall('codex', 'local');
  expect(read('project/AGENTS.md')).toBe('# Rules\n');
});

test.each([
  [[], 'AGENTS.md'],
  [['AGENTS.md'], 'AGENTS.md'],
  [['AGENTS.md', 'CLAUDE.md'], 'CLAUDE.md'],
  [['AGENTS.md', '.claude/CLAUDE.md'], '.claude/CLAUDE.md'],
])('a project with %j gets no new CLAUDE.md, and the section goes into %s', (names, chosen) => {
  const tree = Object.fromEntries(names.map((name) => [`project/${name}`, '# Rules\n']));
  const { install, read, files } = scratchHome(tree);
  install('claude', 'local');
  const pages = Object.keys(files()).filter((path) => path.endsWith('.md'));
  expect(pages).toHaveLength(new Set([...names, chosen]).size);
  expect(pages.filter((path) => read(path).includes(SECTION))).toEqual([join('project', chosen)]);
});

test('a CLAUDE.md that links to AGENTS.md shares its section, and a dangling link is followed', () => {
  const { home, install, uninstall, read, files } = scratchHome({ 'project/AGENTS.md': '' });
  symlinkSync('AGENTS.md', join(home, 'project/CLAUDE.md'));
  symlinkSync('../elsewhere/mcp.json', join(home, 'project/.mcp.json'));
  const before = files();
  install('claude,codex', 'local');
  expect(read('elsewhere/mcp.json')).toContain('clew');
  uninstall('claude', 'local');
  expect(read('project/CLAUDE.md').split(SECTION)).toHaveLength(2);
  uninstall('codex', 'local');
  expect(files()).toEqual(before);
});

test('plain clew is used only where it will start this copy', () => {
  const onPath = scratchHome({}, { env: { PATH: folderWithClew() } });
  onPath.install();
  onPath.install('zed', 'local');
  expect(onPath.json('.claude.json').mcpServers.clew).toEqual({ type: 'stdio', ...PLAIN });
  expect(onPath.json('.claude/settings.json').permissions.allow).toEqual([
    'mcp__clew__codegraph_explore',
    'Bash(clew explore:*)',
  ]);
  expect(onPath.json('.config/zed/settings.json').context_servers.clew).toEqual(ABSOLUTE);
  expect(onPath.json('project/.zed/settings.json').context_servers.clew).toEqual(PLAIN);
  expect(onPath.read('.claude/CLAUDE.md')).not.toContain(CLI);

  const stranger = scratchHome().home;
  writeFileSync(join(stranger, 'clew'), '', { mode: 0o755 });
  for (const overrides of [
    { env: { PATH: folderWithClew('node_modules/.bin') } },
    { env: { PATH: `${stranger}:${folderWithClew()}` } },
    { env: { PATH: folderWithClew() }, platform: 'win32' as const },
  ]) {
    const { install, json, read } = scratchHome({}, overrides);
    install('claude');
    expect(json('.claude.json').mcpServers.clew).toEqual({ type: 'stdio', ...ABSOLUTE });
    expect(json('.claude/settings.json').permissions.allow).toEqual(['mcp__clew__codegraph_explore']);
    expect(read('.claude/CLAUDE.md')).toContain(CLI);
    expect(read('.claude/CLAUDE.md').length).toBeLessThan(600);
  }
});

test('opencode, Cline and Claude Desktop get their own forms', () => {
  const extension = '.config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json';
  const { machine, install, json } = scratchHome({
    '.config/opencode/opencode.json': '{"mcp": {"servers": {}}}',
    [extension]: '{}',
    'project/.clew/': '',
  });
  install('opencode', 'global', { env: { A: '1' } });
  install('cline,claude-desktop');
  expect(json('.config/opencode/opencode.json').mcp).toEqual({
    servers: { clew: { type: 'local', command: [ABSOLUTE.command, ...ABSOLUTE.args], environment: { A: '1' } } },
  });
  expect(json(extension).mcpServers.clew).toEqual({ ...ABSOLUTE, autoApprove: ['codegraph_explore'] });
  const desktop = json('.config/Claude/claude_desktop_config.json').mcpServers.clew;
  expect(desktop.args).toEqual([...ABSOLUTE.args, '--path', machine.cwd]);
});

test.each([
  [
    'darwin',
    { XDG_CONFIG_HOME: '/x' },
    ['/h/Library/Application Support/Code/User/mcp.json', '/h/.config/zed/settings.json'],
  ],
  [
    'win32',
    { APPDATA: '/a' },
    ['/a/Claude/claude_desktop_config.json', '/a/Zed/settings.json', '/h/.config/opencode/opencode.jsonc'],
  ],
  ['linux', { CLAUDE_CONFIG_DIR: '/c', CODEX_HOME: '/o' }, ['/c/.claude.json', '/o/config.toml']],
  ['linux', { GEMINI_CLI_HOME: '/g', CLINE_MCP_SETTINGS_PATH: '/l.json' }, ['/g/.gemini/settings.json', '/l.json']],
] as const)('on %s with %j, the files are where the hosts look', (platform, env, expected) => {
  const { machine } = scratchHome({}, { platform, env, home: '/h' });
  expect(targetsIn('global', machine).flatMap(({ configs }) => configs)).toEqual(expect.arrayContaining([...expected]));
});

test('a file that changes while it is being edited is not overwritten', () => {
  const { home, machine, files } = scratchHome({ 'config.json': 'first' });
  const pending = new PendingEdits(machine.dataDir);
  pending.open(join(home, 'config.json')).bytes = Buffer.from('ours');
  writeTree(home, { 'config.json': 'theirs' });
  const before = files();
  expect(pending.save('install')).toBe(false);
  expect(files()).toEqual(before);
});

test.each([
  ['{"version": 2}', 'newer Clew'],
  ['{"version": 1, "files": 3}', 'is damaged'],
  ['{"vers', 'is damaged'],
])('the receipt %s stops the work', (content, message) => {
  expect(() => scratchHome({ [RECEIPT]: content }).uninstall()).toThrow(message);
});
