import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { instructionsFor } from './entry.ts';
import { HOSTS, isInUse } from './hosts.ts';
import { scratchHome } from './machine.fixture.ts';

const SECTION = '<!-- CLEW_START -->';

const withSection = (files: Record<string, string>) =>
  Object.keys(files).filter((path) => files[path]!.includes(SECTION) && !path.endsWith('.json'));

test.each(['CLAUDE.md', 'GEMINI.md', 'CONTEXT.md', 'AGENT.md'])('no host puts an AGENTS.md beside a %s', (name) => {
  const { install, uninstall, files } = scratchHome({ [`project/${name}`]: '# Mine\n' });
  const before = files();
  install('all', 'local');
  expect(withSection(files())).toContain(join('project', name));
  expect(Object.keys(files())).not.toContain(join('project', 'AGENTS.md'));
  expect(install('all', 'local').flatMap(({ changes }) => changes)).toEqual([]);
  uninstall('all', 'local');
  expect(files()).toEqual(before);
});

test.each([
  ['zed', ['.cursorrules', 'AGENTS.md'], '.cursorrules'],
  ['zed', ['.clinerules/style.md', 'CLAUDE.md', 'GEMINI.md'], 'CLAUDE.md'],
  ['zed', [], 'AGENTS.md'],
  ['opencode', ['.rules', 'CLAUDE.md'], 'CLAUDE.md'],
  ['opencode', ['AGENTS.md', 'CLAUDE.md'], 'AGENTS.md'],
])('%s with %j gets the section in %s, which it reads', (id, names, chosen) => {
  const { install, files } = scratchHome(Object.fromEntries(names.map((name) => [`project/${name}`, '# Mine\n'])));
  install(id, 'local');
  expect(withSection(files())).toEqual([join('project', chosen)]);
});

test("a file that Clew made is not taken for the user's", () => {
  const { install, files } = scratchHome();
  install('gemini', 'local');
  install('codex', 'local');
  expect(withSection(files())).toEqual([join('project', 'AGENTS.md'), join('project', 'GEMINI.md')]);
});

test("a checkout's CLAUDE.md is not hidden from a folder below it", () => {
  const { install, files } = scratchHome({ '.git/HEAD': 'ref: refs/heads/main\n', 'CLAUDE.md': '# Mine\n' });
  install('codex', 'local');
  expect(withSection(files())).toEqual([]);
});

const PACKAGED = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json';
const USUAL = 'AppData/Roaming/Claude/claude_desktop_config.json';

test.each([
  [[], [PACKAGED, USUAL]],
  [
    [PACKAGED, USUAL],
    [PACKAGED, USUAL],
  ],
  [[USUAL], [USUAL]],
])("Claude Desktop's packaged build with %j gets the entry in %j", (existing, expected) => {
  const tree = Object.fromEntries(existing.map((path) => [path, '{}']));
  const { home, machine, install, uninstall, files } = scratchHome(
    { [`${dirname(PACKAGED)}/`]: '', 'AppData/Local/Packages/Other_1/': '', ...tree },
    { platform: 'win32' },
  );
  const before = files();
  expect(HOSTS.filter((host) => isInUse(host, machine)).map(({ id }) => id)).toEqual(['claude-desktop']);
  const changed = install('claude-desktop')[0]!.changes.map(({ path }) => path);
  expect(changed.toSorted()).toEqual(expected.map((path) => join(home, path)));
  uninstall();
  expect(files()).toEqual(before);
});

test("Antigravity's early file may be a link to its present one", () => {
  const { home, install, uninstall, json, files } = scratchHome({
    '.gemini/config/mcp_config.json': '{ }',
    '.gemini/antigravity/': '',
  });
  symlinkSync('../config/mcp_config.json', join(home, '.gemini/antigravity/mcp_config.json'));
  const before = files();
  install('antigravity');
  expect(json('.gemini/config/mcp_config.json').mcpServers.clew.args).toContain('--mcp');
  uninstall();
  expect(files()).toEqual(before);
});

test("Amp's key has a dot in it, and Kilo Code's file is the one that is there", () => {
  const { install, json } = scratchHome({ 'project/.kilo/kilo.json': '{}' });
  install('amp,kilo', 'local');
  expect(json('project/.amp/settings.json')['amp.mcpServers'].clew.args).toContain('--mcp');
  expect(json('project/.kilo/kilo.json').mcp.clew).toMatchObject({ type: 'local', command: expect.any(Array) });
});

test('on Windows, the command in the instructions never starts with a quoted word', () => {
  const { home, machine } = scratchHome({ 'bin/': '' }, { platform: 'win32', script: 'C:\\My Tools\\cli.js' });
  const elsewhere = instructionsFor({ ...machine, node: 'C:\\Program Files\\node.exe', script: "C:\\$o'k\\cli.js" });
  expect(elsewhere).toContain("`& \"C:\\Program Files\\node.exe\" 'C:\\$o''k\\cli.js'` (the `&` only in PowerShell)");
  symlinkSync(process.execPath, join(home, 'bin/node.exe'));
  expect(instructionsFor({ ...machine, env: { PATH: join(home, 'bin') } })).toContain('`node "C:\\My Tools\\cli.js"`.');
});
