import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../../test/support/clew-command.ts';
import { SCOPES } from './hosts.ts';
import { folderWithClew, scratchHome } from './machine.fixture.ts';

const HOOKS = { hooks: true };
const WITH_HOOKS = 'claude,codex,gemini,cursor,copilot,qwen';
const FILES = [
  '.claude/settings.json',
  '.codex/hooks.json',
  '.gemini/settings.json',
  '.cursor/hooks.json',
  '.copilot/hooks/clew.json',
  '.qwen/settings.json',
];
const OWN = { matcher: 'Edit', hooks: [{ type: 'command', command: 'node lint/cli.js hook edit' }] };
const LIVED_IN = {
  '.claude/settings.json': JSON.stringify({ hooks: { PostToolUse: [OWN], SessionStart: [] } }, undefined, 2),
  '.gemini/settings.json': '\ufeff{\r\n\t// mine\r\n\t"hooks": { }\r\n}\r\n',
  '.cursor/hooks.json': '{"hooks":{"stop":[{"command":"say done"}]}}',
};
const onPath = () => ({ env: { PATH: folderWithClew() } });
const callsIn = (text: string) => text.match(/hook (?:start|read|edit)(?: --data-dir \/\w+)?(?=", "timeout)/g);

test("each host gets the hooks in its own form, and the plugin's are Claude Code's", () => {
  const { install, json } = scratchHome({}, onPath());
  install(WITH_HOOKS, 'global', HOOKS);
  const [claude, codex, gemini, cursor, copilot] = FILES.map(json);
  expect(claude.hooks).toEqual(JSON.parse(readFileSync('plugin/hooks/hooks.json', 'utf8')).hooks);
  expect(claude.permissions.allow).toHaveLength(2);
  expect(codex.hooks.PostToolUse[1].matcher).toBe('apply_patch');
  expect(gemini).toMatchObject({
    mcpServers: { clew: { command: 'clew' } },
    hooks: { SessionStart: [{ hooks: [{ command: 'clew hook start', timeout: 10_000 }] }] },
  });
  expect(cursor).toMatchObject({
    version: 1,
    hooks: { sessionStart: [{ command: `${process.execPath} ${CLI} hook start` }] },
  });
  expect(copilot.hooks.postToolUse[0]).toEqual({
    matcher: 'view',
    type: 'command',
    command: 'clew hook read',
    timeoutSec: 10,
  });
});

test("the plugin has the package's version", () => {
  const versionIn = (file: string) => JSON.parse(readFileSync(file, 'utf8')).version;
  expect(versionIn('plugin/.claude-plugin/plugin.json')).toBe(versionIn('package.json'));
});

test('hooks are added only when asked for, and a host without them says so', () => {
  const { install, files } = scratchHome();
  install(WITH_HOOKS);
  expect(Object.values(files()).join()).not.toContain('hook start');
  expect(install('zed', 'global', HOOKS)[0]!.note).toBe('Clew has no hooks for it.');
});

test.each([{}, LIVED_IN])(
  'a repeat changes nothing, a new command replaces the old, and every byte comes back',
  (tree) => {
    const { install, uninstall, files, read } = scratchHome(tree);
    const before = files();
    install(WITH_HOOKS);
    for (const scope of SCOPES) install(WITH_HOOKS, scope, HOOKS);
    expect(install(WITH_HOOKS, 'global', HOOKS).flatMap(({ changes }) => changes)).toEqual([]);
    install(WITH_HOOKS, 'global', { hooks: true, dataDir: '/data' });
    for (const file of FILES) {
      expect(callsIn(read(file))?.sort()).toEqual(
        ['edit', 'read', 'start'].map((event) => `hook ${event} --data-dir /data`),
      );
    }
    for (const scope of SCOPES) uninstall('all', scope);
    expect(files()).toEqual(before);
  },
);

test('a hook that the user added since stays, with the version that its file needs', () => {
  const { home, install, uninstall, json } = scratchHome();
  install('cursor', 'global', HOOKS);
  const { hooks } = json('.cursor/hooks.json');
  const { command, ...rest } = hooks.sessionStart[0];
  const edited = { ...hooks, sessionStart: [{ command: 'mine' }, { ...rest, command }] };
  writeFileSync(join(home, '.cursor/hooks.json'), JSON.stringify({ version: 1, hooks: edited }));
  uninstall();
  expect(json('.cursor/hooks.json')).toEqual({ version: 1, hooks: { sessionStart: [{ command: 'mine' }] } });
});

test("one of Clew's hooks that the user wrote is not doubled", () => {
  const mine = [{ hooks: [{ type: 'command', command: 'A=1 clew hook start' }] }];
  const { install, json } = scratchHome({ '.codex/hooks.json': JSON.stringify({ hooks: { SessionStart: mine } }) });
  install('codex', 'global', HOOKS);
  expect(json('.codex/hooks.json').hooks.SessionStart).toEqual(mine);
});

test("with no receipt, only Clew's hooks go", () => {
  const { machine, install, uninstall, json, read } = scratchHome(LIVED_IN, onPath());
  install('claude,gemini', 'global', HOOKS);
  rmSync(machine.dataDir, { recursive: true });
  uninstall();
  expect(json('.claude/settings.json').hooks).toEqual({ PostToolUse: [OWN], SessionStart: [] });
  expect(read('.claude/settings.json') + read('.gemini/settings.json')).not.toContain('clew');
});

test("a broken hook file leaves all of the host's files alone", () => {
  const { install, files } = scratchHome({ '.codex/hooks.json': '{"hooks": []}' });
  const before = files();
  expect(install('codex', 'global', HOOKS)[0]!.problem).toMatch(/hooks\.json needs an object in "hooks"/);
  expect(files()).toEqual(before);
});

test('on Windows the command starts with a bare name', () => {
  const { install, json } = scratchHome({}, { platform: 'win32', script: 'C:\\My Tools\\clew\\cli.js' });
  install('codex', 'global', HOOKS);
  expect(json('.codex/hooks.json').hooks.SessionStart[0].hooks[0].command).toBe(
    'node "C:/My Tools/clew/cli.js" hook start',
  );
});
