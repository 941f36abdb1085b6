import { dirname } from 'node:path';

const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 500 * 1024 * 1024;
/** A git hook sets these for its own repository, which need not be the one asked about. */
const REPOSITORY_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|\w+_PATHSPECS)$/;

function gitEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  // A partial clone fetches what it lacks, through programs that its configuration names.
  const offline = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
  return { ...Object.fromEntries(inherited), ...offline, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };
}

/**
 * Node ends a child's input by shutting a socket down, which Codex's sandbox forbids, so git would wait for ever. Nor
 * may there be any place for a temporary file. So `head` counts the input into a real pipe, which ends when it does.
 */
function launcherFor(input: string): string[] {
  if (input === '' || process.platform === 'win32') return [];
  const script = `{ PATH="$PATH:/usr/bin:/bin" head -c ${Buffer.byteLength(input)} || kill $$; } | "$@"`;
  return ['/bin/sh', '-c', script, 'sh'];
}

export interface GitRun {
  /** Undefined if git is missing or refuses. */
  output: Buffer | undefined;
  /** What it said to stderr, in English, or why it could not be run. */
  complaint: string;
}

/** Only for commands that read no file of the working tree: those run the filters that a repository names. */
export function tryGit(folder: string, command: readonly string[], input = '', timeoutMs: number = TIMEOUT_MS): GitRun {
  // Loaded here, because every command finds its root through this module and few need git for it.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const [program, ...args] = [...launcherFor(input), 'git', '-C', folder, '-c', 'core.fsmonitor=', ...command];
  const { status, stdout, stderr, error } = spawnSync(program!, args, {
    // Windows looks for a program in the working folder first, so that must not be the project.
    cwd: dirname(process.execPath),
    env: gitEnvironment(),
    ...(input === '' ? { stdio: ['ignore', 'pipe', 'pipe'] } : { input }),
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: timeoutMs,
    windowsHide: true,
  });
  // Status 1 is how `check-ignore` says that nothing matched.
  const output = status === 0 || status === 1 ? stdout : undefined;
  return { output, complaint: stderr?.toString().trim() || (error?.message ?? '') };
}

/** What a git command prints, or undefined if git is missing or refuses. */
export function gitOutput(folder: string, command: readonly string[], input = ''): string | undefined {
  return tryGit(folder, command, input).output?.toString();
}

/** The NUL-separated fields of `gitOutput`. */
export function runGit(folder: string, command: readonly string[], input = ''): string[] | undefined {
  return gitOutput(folder, command, input)?.split('\0').slice(0, -1);
}
