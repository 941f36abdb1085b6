// Asks the real agents on PATH whether they accept what "clew install" writes. Each run has a scratch home and an
// environment of its own, so none of the user's configuration or credentials is read, and no model is called.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { DIST } from './sources.mjs';

const CLI = join(DIST, 'cli.js');
const TIMEOUT_MS = 120_000;

/** `files` are what a user of the agent already has: trust in the project, and its reporting and updating turned off. */
const AGENTS = [
  {
    id: 'claude',
    package: '@anthropic-ai/claude-code',
    accepts: /^clew: .*[✓✔] Connected/m,
    env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_TELEMETRY: '1', DISABLE_AUTOUPDATER: '1' },
    files: (project) => ({
      '.claude.json': JSON.stringify({ projects: { [project]: { hasTrustDialogAccepted: true } } }),
      '.claude/settings.json': JSON.stringify({ enableAllProjectMcpServers: true }),
    }),
  },
  {
    id: 'gemini',
    package: '@google/gemini-cli',
    accepts: /clew: .* - Connected/,
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: () => ({
      '.gemini/settings.json': JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
      }),
    }),
  },
  {
    id: 'opencode',
    package: 'opencode-ai',
    accepts: /clew connected/,
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: 'true',
      OPENCODE_DISABLE_MODELS_FETCH: 'true',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: 'true',
      npm_config_offline: 'true',
    },
    files: () => ({}),
  },
  {
    // Its "mcp list" starts no server.
    id: 'codex',
    package: '@openai/codex',
    accepts: /^clew .*serve --mcp.* enabled/m,
    env: {},
    files: (project) => ({
      '.codex/config.toml': [
        'check_for_update_on_startup = false',
        'analytics.enabled = false',
        `projects.${JSON.stringify(project)}.trust_level = "trusted"`,
      ].join('\n'),
    }),
  },
  {
    id: 'qwen',
    package: '@qwen-code/qwen-code',
    accepts: /clew: .* - Connected/,
    env: {},
    files: () => ({
      '.qwen/settings.json': JSON.stringify({
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
      }),
    }),
  },
  {
    id: 'copilot',
    package: '@github/copilot',
    accepts: /^\s*clew /,
    locations: ['global'],
    env: { COPILOT_OFFLINE: 'true', COPILOT_AUTO_UPDATE: 'false' },
    files: () => ({}),
  },
  {
    id: 'auggie',
    package: '@augmentcode/auggie',
    accepts: /\bclew\s+stdio /,
    env: { AUGMENT_DISABLE_AUTO_UPDATE: '1' },
    files: () => ({}),
  },
  {
    id: 'droid',
    package: 'droid',
    accepts: /^\s*clew\s+stdio\s+connected/,
    env: { FACTORY_DROID_AUTO_UPDATE_ENABLED: 'false', FACTORY_AIRGAP_ENABLED: 'true' },
    files: () => ({}),
  },
];

/** Between them they cover both of an agent's files, and both forms of the command. */
const SET_UPS = [
  { location: 'global', isOnPath: false },
  { location: 'local', isOnPath: true },
];

function makeHome(agent, isOnPath) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'clew-hosts-')));
  const project = join(home, 'project');
  const files = { 'project/pay.ts': 'export function pay() {}\n', ...agent.files(project) };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content);
  }
  mkdirSync(join(home, 'bin'));
  if (isOnPath) symlinkSync(CLI, join(home, 'bin', 'clew'));
  const env = { ...agent.env, HOME: home, PATH: join(home, 'bin') + delimiter + process.env.PATH };

  function run(command, ...args) {
    const options = { cwd: project, env, encoding: 'utf8', timeout: TIMEOUT_MS, stdio: ['ignore', 'pipe', 'pipe'] };
    const { error, status, stdout, stderr } = spawnSync(command, args, options);
    if (error?.code === 'ENOENT') throw new Error(`It is not on PATH. Install the npm package ${agent.package}.`);
    if (error) throw error;
    if (status !== 0) throw new Error(`"${command} ${args.join(' ')}" failed:\n${stdout}${stderr}`);
    return stripVTControlCharacters(stdout + stderr);
  }
  return { home, run };
}

/** Returns the agent's version, and the line in which it accepts the server. */
function check(agent, { location, isOnPath }) {
  const { home, run } = makeHome(agent, isOnPath);
  const target = ['--target', agent.id, '--location', location, '--yes'];
  try {
    const version = /\d+\.\d+\.\d+/.exec(run(agent.id, '--version'))?.[0];
    run(process.execPath, CLI, 'init');
    run(process.execPath, CLI, 'install', ...target);
    const installed = run(agent.id, 'mcp', 'list');
    const line = installed.split('\n').find((each) => agent.accepts.test(each));
    if (!line) throw new Error(`It does not accept the server:\n${installed}`);
    run(process.execPath, CLI, 'uninstall', ...target);
    const uninstalled = run(agent.id, 'mcp', 'list');
    if (/\bclew[: ]/.test(uninstalled)) throw new Error(`It still has the server after uninstalling:\n${uninstalled}`);
    return `${version}: ${line.replace(/\s+/g, ' ').trim()}`;
  } finally {
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

const named = process.argv.slice(2);
const unknown = named.find((id) => !AGENTS.some((agent) => agent.id === id));
if (unknown) {
  console.error(`There is no check for "${unknown}". Name any of: ${AGENTS.map(({ id }) => id).join(', ')}.`);
  process.exit(2);
}
for (const agent of AGENTS.filter(({ id }) => named.length === 0 || named.includes(id))) {
  for (const setUp of SET_UPS.filter(({ location }) => agent.locations?.includes(location) ?? true)) {
    try {
      console.log(`ok     ${agent.id} ${setUp.location}, ${check(agent, setUp)}`);
    } catch (error) {
      console.log(`FAILED ${agent.id} ${setUp.location}: ${error.message}`);
      process.exitCode = 1;
    }
  }
}
