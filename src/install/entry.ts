import { findRoot } from '../operations/location.ts';
import type { HostSetting } from './editing/settings.ts';
import { isRecord, UnfitFile, valueAt, type Value } from './editing/syntax.ts';
import type { Host, Target } from './hosts.ts';
import { commandLine, isNodeOnPath, isOnPath, type Machine } from './machine.ts';

const SERVER = 'clew';
const MAIN_TOOL = 'codegraph_explore';
const REMOTE_KEYS = ['url', 'httpUrl', 'serverUrl'];

export const PERMISSION_LIST = ['permissions', 'allow'];
export const PERMISSIONS = { tool: `mcp__${SERVER}__${MAIN_TOOL}`, command: 'Bash(clew explore:*)' };

/** What the user wants the server started with. */
export interface ServerChoices {
  modules?: readonly string[];
  dataDir?: string;
  env?: Readonly<Record<string, string>>;
  /** The host is to run Clew's hooks too. */
  hooks?: boolean;
}

export function launcherOf({ host, scope }: Target, machine: Machine): [string, ...string[]] {
  // A desktop program lacks the shell's PATH, but a project's file is shared, so it avoids one machine's paths.
  const findsClew = machine.platform !== 'win32' && (host.runsInTerminal || scope === 'local') && isOnPath(machine);
  return findsClew ? ['clew'] : [machine.node, machine.script];
}

function projectOf({ trait }: Host, machine: Machine): string | undefined {
  if (trait === 'workspace-variable') return '${workspaceFolder}';
  return trait === 'no-workspace' ? findRoot({ folder: machine.cwd }) : undefined;
}

export function entryOf(target: Target, machine: Machine, choices: ServerChoices): Record<string, Value> {
  const { type, trait } = target.host;
  const { modules = [], dataDir, env = {} } = choices;
  const project = projectOf(target.host, machine);
  const [command, ...args] = launcherOf(target, machine);
  args.push('serve', '--mcp');
  if (modules.length > 0) args.push('--modules', modules.join(','));
  if (dataDir) args.push('--data-dir', dataDir);
  if (project) args.push('--path', project);
  return {
    ...(type && { type }),
    ...(trait === 'opencode' ? { command: [command, ...args] } : { command, args }),
    ...(Object.keys(env).length > 0 && { [trait === 'opencode' ? 'environment' : 'env']: env }),
    ...(trait === 'tool-list' && { tools: ['*'] }),
    ...(trait === 'auto-approve' && { autoApprove: [MAIN_TOOL] }),
  };
}

/** Where the entry may be in a parsed configuration. It belongs at the first. */
export function entryPathsIn(config: unknown, { key = 'mcpServers', trait }: Host): [string[], ...string[][]] {
  const servers = valueAt(config, [key, 'servers']);
  // To version 1 of opencode, that key is a server's name like any other.
  const isVersion2 = trait === 'opencode' && isRecord(servers) && typeof servers['type'] !== 'string';
  const plain = [key, SERVER];
  return isVersion2 ? [[key, 'servers', SERVER], plain] : [plain];
}

export function findEntry(config: unknown, host: Host): unknown {
  return entryPathsIn(config, host)
    .map((path) => valueAt(config, path))
    .find((entry) => entry !== undefined);
}

export function isRemote(entry: unknown): boolean {
  return REMOTE_KEYS.some((key) => valueAt(entry, [key]) !== undefined);
}

/** A new entry is added whole. In one that is there, the user's own keys, variables and choices of tools stay. */
export function entrySettings(config: unknown, host: Host, entry: Record<string, Value>): HostSetting[] {
  const [entryPath] = entryPathsIn(config, host);
  if (isRemote(valueAt(config, entryPath))) {
    throw new UnfitFile(`has a remote server named "${SERVER}". Rename or remove that one.`);
  }
  const byKey = Object.entries(entry).flatMap(([key, value]): HostSetting[] => {
    const path = [...entryPath, key];
    if (key === 'autoApprove') return [{ kind: 'listed', path, value: MAIN_TOOL }];
    if (!isRecord(value)) return [{ kind: key === 'tools' ? 'unless-set' : 'exactly', path, value }];
    return Object.entries(value).map(([name, each]) => ({ kind: 'exactly', path: [...path, name], value: each }));
  });
  return [{ kind: 'unless-set', path: entryPath, value: entry }, ...byKey];
}

export function permissionSettings(target: Target, machine: Machine): HostSetting[] {
  const isPlain = launcherOf(target, machine).length === 1;
  const allowed = isPlain ? [PERMISSIONS.tool, PERMISSIONS.command] : [PERMISSIONS.tool];
  return allowed.map((value) => ({ kind: 'listed', path: PERMISSION_LIST, value }));
}

function howToRun(machine: Machine): string {
  // No quoted program parses in PowerShell, cmd and Git Bash alike, but plain `node` does.
  const node = machine.platform === 'win32' && isNodeOnPath(machine) ? 'node' : machine.node;
  const line = commandLine([node, machine.script], machine);
  return `Here, run \`clew\` as \`${line}\`${line.startsWith('&') ? ' (the `&` only in PowerShell)' : ''}.`;
}

/** Subagents are not shown a server's own instructions, and may have no MCP tools at all. */
export function instructionsFor(machine: Machine): string {
  return [
    '## Clew',
    '',
    `Where a project has \`.clew/\`, call \`${MAIN_TOOL}\` before grep or reading files.`,
    'Without MCP, run `clew explore "question"`.',
    'Keep what was hard to find out with `clew remember "fact" --about SYMBOL_OR_FILE`.',
    'Before you work something out again, try `clew recall "question"`.',
    ...(isOnPath(machine) ? [] : [howToRun(machine)]),
  ].join('\n');
}
