// Serves the package's scripts. It works on a fresh clone: it installs and builds whatever is missing or stale.
// It prints only to stderr, since stdout belongs to the command that it starts.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildIfStale, installIfNeeded } from './set-up.mjs';
import { DIST, ROOT } from './sources.mjs';

function runNode(args, { cwd = ROOT, stdout = 'inherit' } = {}) {
  const { status, error } = spawnSync(process.execPath, args, { cwd, stdio: ['inherit', stdout, 'inherit'] });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** npm runs scripts in the package's folder, but the paths that a user types start at the user's. */
function callerFolder() {
  return process.env.INIT_CWD ?? process.cwd();
}

const TASKS = {
  build() {},

  prepare() {
    if (existsSync(join(DIST, 'types'))) return;
    const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
    runNode([compiler, '--project', 'tsconfig.types.json'], { stdout: process.stderr });
  },

  async start(args) {
    const exploresClew = args[0] === 'explore' && !args.some((arg) => /^(?:-p|--path(?:=|$))/.test(arg));
    process.chdir(exploresClew ? ROOT : callerFolder());
    const command = join(DIST, 'cli.js');
    process.argv = [process.execPath, command, ...args];
    await import(pathToFileURL(command).href);
  },

  test(args) {
    runNode([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...args]);
  },

  async docs() {
    const { bundleTool } = await import('./bundle.mjs');
    runNode([await bundleTool('src/reference/main.ts')]);
  },

  async meaning(args) {
    const { bundleTool } = await import('./bundle.mjs');
    runNode(['--max-old-space-size=8000', await bundleTool('bench/meaning/code.ts'), ...args]);
  },

  async replay(args) {
    const { bundleTool } = await import('./bundle.mjs');
    runNode([await bundleTool('bench/notes/replay.ts'), ...args]);
  },

  async fit(args) {
    const { bundleTool } = await import('./bundle.mjs');
    runNode(['--max-old-space-size=8000', await bundleTool('bench/scorer/main.ts'), ...args]);
  },

  async tree(args) {
    const { bundleTool } = await import('./bundle.mjs');
    runNode([await bundleTool('scripts/print-tree.ts'), ...args], { cwd: callerFolder() });
  },

  async tck(args) {
    const { bundleTool } = await import('./bundle.mjs');
    runNode([await bundleTool('test/tck/main.ts'), ...args], { cwd: callerFolder() });
  },
};

const [task, ...args] = process.argv.slice(2);
installIfNeeded();
await buildIfStale();
await TASKS[task](args);
