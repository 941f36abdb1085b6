import { accessSync, constants, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { builtFile } from '../base/package-files.ts';
import { ifReachable, statOf } from '../code/files/reach.ts';

/** All that the installer takes from its process. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  cwd: string;
  node: string;
  /** The script of this copy of Clew. */
  script: string;
  /** Where the receipt is kept. */
  dataDir: string;
}

export function thisMachine(dataDir: string): Machine {
  const { platform, env, execPath: node } = process;
  return { platform, env, home: homedir(), cwd: process.cwd(), node, script: builtFile('cli.js'), dataDir };
}

function isProgram(file: string): boolean {
  if (!statOf(file)?.isFile()) return false;
  return ifReachable(() => accessSync(file, constants.X_OK) ?? true) ?? false;
}

/** The file that a host would start for a command. */
export function findProgram(command: string, { platform, env, cwd }: Machine): string | undefined {
  const folders = basename(command) === command ? (env['PATH'] ?? '').split(delimiter).filter(Boolean) : [cwd];
  const endings = platform === 'win32' ? ['.exe', '.cmd', ''] : [''];
  return folders.flatMap((folder) => endings.map((ending) => resolve(cwd, folder, command + ending))).find(isProgram);
}

export function isThisCopy(script: string, machine: Machine): boolean {
  return ifReachable(() => realpathSync(script) === realpathSync(machine.script)) ?? false;
}

/** Whether plain `clew` starts this copy, also outside the npm script or `npx` that may be running it now. */
export function isOnPath(machine: Machine): boolean {
  const program = findProgram('clew', machine);
  if (!program || dirname(program).endsWith(join('node_modules', '.bin'))) return false;
  // On Windows, npm writes a wrapper beside the global packages instead of a link.
  const wrapped = join(dirname(program), 'node_modules', 'clew-graph', 'dist', 'cli.js');
  return isThisCopy(machine.platform === 'win32' ? wrapped : program, machine);
}

/** Double quotes work in every shell of Windows, but PowerShell expands `$` and backticks in them. */
function quotedForWindows(word: string): string {
  return /[$`]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
}

/** A command as it would be typed. PowerShell takes a quoted first word for a string, unless `&` comes before it. */
export function commandLine(words: readonly string[], { platform }: Machine): string {
  const quote = platform === 'win32' ? quotedForWindows : (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
  const line = words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote(word))).join(' ');
  return platform === 'win32' && /^["']/.test(line) ? `& ${line}` : line;
}

/** Whether plain `node` starts the Node that runs this copy. */
export function isNodeOnPath(machine: Machine): boolean {
  const program = findProgram('node', machine);
  return program !== undefined && (ifReachable(() => realpathSync(program) === realpathSync(machine.node)) ?? false);
}
