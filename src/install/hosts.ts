import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ifReachable } from '../code/files/reach.ts';
import { projectInstructions, ZED_PREFERS } from './instruction-files.ts';
import type { Machine } from './machine.ts';

export const SCOPES = ['global', 'local'] as const;
export type Scope = (typeof SCOPES)[number];

/** The files of a host for one user, or for one project. */
export interface Place {
  /** Each gets the server's entry. */
  configs: [string, ...string[]];
  instructions?: string | undefined;
  /** Claude Code's settings, which list the tools that run without asking. */
  permissions?: string;
}

export interface Host {
  id: string;
  name: string;
  /** It is started from a shell, and so has the user's PATH. */
  runsInTerminal?: true;
  /** The key that holds the servers, if not `mcpServers`. */
  key?: string;
  /** The entry's `type`. */
  type?: string;
  /** What else sets its entries apart. */
  trait?: 'auto-approve' | 'tool-list' | 'workspace-variable' | 'no-workspace' | 'opencode';
  /** `folders` are the host's own: if one exists, the host is in use. */
  global(machine: Machine): Place & { folders: string[] };
  local?(project: string): Place;
}

function named({ env, cwd }: Machine, variable: string): string | undefined {
  return env[variable] ? resolve(cwd, env[variable]) : undefined;
}

function xdgFolder(machine: Machine): string {
  return named(machine, 'XDG_CONFIG_HOME') ?? join(machine.home, '.config');
}

function appFolder(machine: Machine): string {
  if (machine.platform === 'darwin') return join(machine.home, 'Library', 'Application Support');
  if (machine.platform === 'win32') return named(machine, 'APPDATA') ?? join(machine.home, 'AppData', 'Roaming');
  return xdgFolder(machine);
}

function zedFolder(machine: Machine): string {
  if (machine.platform === 'win32') return join(appFolder(machine), 'Zed');
  return join(machine.platform === 'darwin' ? join(machine.home, '.config') : xdgFolder(machine), 'zed');
}

function firstExisting(folder: string, ...names: string[]): string | undefined {
  return names.map((name) => join(folder, name)).find((file) => existsSync(file));
}

function filesIn(folder: string, config: string, instructions?: string): Place & { folders: string[] } {
  return {
    folders: [folder],
    configs: [join(folder, config)],
    instructions: instructions && join(folder, instructions),
  };
}

/** For a host that reads any of several files. If there is none yet, the first is made. */
function oneOf(folder: string, ...names: [string, ...string[]]): Place['configs'] {
  return [firstExisting(folder, ...names) ?? join(folder, names[0])];
}

/** For a host that reads a project's AGENTS.md. */
function projectFiles(...configs: [string, ...string[]]): (project: string) => Place {
  return (project) => ({ configs: oneOf(project, ...configs), instructions: projectInstructions(project) });
}

/** The global files of opencode, or of a host that is built on it. */
function opencodeFiles(name: string): Host['global'] {
  return (machine) => {
    const folder = join(xdgFolder(machine), name);
    return {
      folders: [folder],
      configs: oneOf(folder, `${name}.jsonc`, `${name}.json`),
      // A new one would hide the ~/.claude/CLAUDE.md that it falls back on.
      instructions: firstExisting(folder, 'AGENTS.md'),
    };
  };
}

/** Windows gives an MSIX build a roaming folder of its own. */
function packagedClaudeFolders(machine: Machine): string[] {
  if (machine.platform !== 'win32') return [];
  const packages = join(named(machine, 'LOCALAPPDATA') ?? join(machine.home, 'AppData', 'Local'), 'Packages');
  return (ifReachable(() => readdirSync(packages)) ?? [])
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => join(packages, name, 'LocalCache', 'Roaming', 'Claude'));
}

export const HOSTS: readonly Host[] = [
  {
    id: 'claude',
    name: 'Claude Code',
    runsInTerminal: true,
    type: 'stdio',
    global(machine) {
      const moved = named(machine, 'CLAUDE_CONFIG_DIR');
      const folder = moved ?? join(machine.home, '.claude');
      return {
        folders: [folder],
        configs: [join(moved ?? machine.home, '.claude.json')],
        instructions: join(folder, 'CLAUDE.md'),
        permissions: join(folder, 'settings.json'),
      };
    },
    local: (project) => ({
      configs: [join(project, '.mcp.json')],
      // A new CLAUDE.md would hide the project's AGENTS.md.
      instructions: firstExisting(project, 'CLAUDE.md', '.claude/CLAUDE.md') ?? projectInstructions(project),
      permissions: join(project, '.claude', 'settings.json'),
    }),
  },
  {
    id: 'claude-desktop',
    name: 'Claude Desktop',
    trait: 'no-workspace',
    global(machine) {
      const name = 'claude_desktop_config.json';
      const folder = join(appFolder(machine), 'Claude');
      const packaged = packagedClaudeFolders(machine);
      // A packaged build without a file of its own sees the usual one, whose servers a new file would hide.
      const own = packaged.filter((each) => firstExisting(each, name) || !firstExisting(folder, name));
      return { folders: [folder, ...packaged], configs: [join(folder, name), ...own.map((each) => join(each, name))] };
    },
  },
  {
    id: 'cursor',
    name: 'Cursor',
    trait: 'workspace-variable',
    global: ({ home }) => filesIn(join(home, '.cursor'), 'mcp.json'),
    local: projectFiles('.cursor/mcp.json'),
  },
  {
    id: 'codex',
    name: 'Codex',
    runsInTerminal: true,
    key: 'mcp_servers',
    global: (machine) =>
      filesIn(named(machine, 'CODEX_HOME') ?? join(machine.home, '.codex'), 'config.toml', 'AGENTS.md'),
    local: projectFiles('.codex/config.toml'),
  },
  {
    id: 'gemini',
    name: 'Gemini CLI',
    runsInTerminal: true,
    global: (machine) =>
      filesIn(join(named(machine, 'GEMINI_CLI_HOME') ?? machine.home, '.gemini'), 'settings.json', 'GEMINI.md'),
    local: (project) => filesIn(project, '.gemini/settings.json', 'GEMINI.md'),
  },
  {
    id: 'copilot',
    name: 'Copilot CLI',
    runsInTerminal: true,
    type: 'local',
    trait: 'tool-list',
    global: (machine) => filesIn(named(machine, 'COPILOT_HOME') ?? join(machine.home, '.copilot'), 'mcp-config.json'),
  },
  {
    id: 'vscode',
    name: 'VS Code',
    key: 'servers',
    type: 'stdio',
    global: (machine) => filesIn(join(appFolder(machine), 'Code'), 'User/mcp.json'),
    local: projectFiles('.vscode/mcp.json'),
  },
  {
    id: 'opencode',
    name: 'opencode',
    runsInTerminal: true,
    key: 'mcp',
    type: 'local',
    trait: 'opencode',
    global: opencodeFiles('opencode'),
    local: projectFiles('opencode.jsonc', 'opencode.json'),
  },
  {
    id: 'cline',
    name: 'Cline',
    trait: 'auto-approve',
    global(machine) {
      const settings = 'settings/cline_mcp_settings.json';
      const folder = join(machine.home, '.cline');
      const extension = join(appFolder(machine), 'Code/User/globalStorage/saoudrizwan.claude-dev');
      const moved = named(machine, 'CLINE_MCP_SETTINGS_PATH');
      const config = moved ?? join(folder, 'data', settings);
      const ofExtension = firstExisting(extension, settings);
      return {
        folders: [moved ? dirname(moved) : folder, extension],
        configs: ofExtension ? [config, ofExtension] : [config],
      };
    },
  },
  {
    id: 'windsurf',
    name: 'Windsurf',
    global: ({ home }) => filesIn(join(home, '.codeium', 'windsurf'), 'mcp_config.json'),
  },
  {
    id: 'zed',
    name: 'Zed',
    key: 'context_servers',
    global: (machine) => filesIn(zedFolder(machine), 'settings.json'),
    local: (project) => ({
      configs: [join(project, '.zed', 'settings.json')],
      instructions: projectInstructions(project, ZED_PREFERS),
    }),
  },
  {
    id: 'kiro',
    name: 'Kiro',
    trait: 'auto-approve',
    global: ({ home }) => filesIn(join(home, '.kiro'), 'settings/mcp.json', 'steering/clew.md'),
    local: (project) => filesIn(join(project, '.kiro'), 'settings/mcp.json', 'steering/clew.md'),
  },
  {
    id: 'antigravity',
    name: 'Antigravity',
    global({ home }) {
      const folder = join(home, '.gemini');
      const config = join(folder, 'config', 'mcp_config.json');
      const ofEarlyVersion = firstExisting(folder, 'antigravity/mcp_config.json');
      return {
        folders: ['config', 'antigravity', 'antigravity-cli'].map((name) => join(folder, name)),
        configs: ofEarlyVersion ? [config, ofEarlyVersion] : [config],
        instructions: join(folder, 'GEMINI.md'),
      };
    },
    local: (project) => filesIn(project, '.agents/mcp_config.json', 'GEMINI.md'),
  },
  {
    id: 'qwen',
    name: 'Qwen Code',
    runsInTerminal: true,
    global: (machine) =>
      filesIn(named(machine, 'QWEN_HOME') ?? join(machine.home, '.qwen'), 'settings.json', 'QWEN.md'),
    local: (project) => filesIn(project, '.qwen/settings.json', 'QWEN.md'),
  },
  {
    id: 'kilo',
    name: 'Kilo Code',
    key: 'mcp',
    type: 'local',
    trait: 'opencode',
    global: opencodeFiles('kilo'),
    local: projectFiles('kilo.jsonc', 'kilo.json', '.kilo/kilo.jsonc', '.kilo/kilo.json'),
  },
  {
    id: 'amp',
    name: 'Amp',
    runsInTerminal: true,
    key: 'amp.mcpServers',
    global(machine) {
      const folder = join(xdgFolder(machine), 'amp');
      return { folders: [folder], configs: oneOf(folder, 'settings.json', 'settings.jsonc') };
    },
    local: projectFiles('.amp/settings.json', '.amp/settings.jsonc'),
  },
  {
    id: 'droid',
    name: 'Factory Droid',
    runsInTerminal: true,
    type: 'stdio',
    global: ({ home }) => filesIn(join(home, '.factory'), 'mcp.json'),
    local: projectFiles('.factory/mcp.json'),
  },
  {
    id: 'auggie',
    name: 'Auggie',
    runsInTerminal: true,
    global: ({ home }) => filesIn(join(home, '.augment'), 'settings.json'),
    local: projectFiles('.augment/settings.json'),
  },
  {
    id: 'junie',
    name: 'Junie',
    global: (machine) => filesIn(named(machine, 'JUNIE_HOME') ?? join(machine.home, '.junie'), 'mcp/mcp.json'),
    local: (project) => filesIn(project, '.junie/mcp/mcp.json'),
  },
  {
    id: 'warp',
    name: 'Warp',
    global: ({ home }) => filesIn(join(home, '.warp'), '.mcp.json'),
    local: projectFiles('.warp/.mcp.json'),
  },
];

export function isInUse(host: Host, machine: Machine): boolean {
  return host.global(machine).folders.some((folder) => existsSync(folder));
}

/** A host with its files in one scope. */
export interface Target extends Place {
  host: Host;
  scope: Scope;
}

export function targetOf(host: Host, scope: Scope, machine: Machine): Target | undefined {
  const place = scope === 'global' ? host.global(machine) : host.local?.(machine.cwd);
  return place && { ...place, host, scope };
}

export function targetsIn(scope: Scope, machine: Machine): Target[] {
  return HOSTS.flatMap((host) => targetOf(host, scope, machine) ?? []);
}
