// Runs a built Clew in a scratch folder, where it reads and writes nothing of the user's.
import { execFile } from 'node:child_process';
import { join } from 'node:path';

const CLEW_VARIABLE = /^(?:CLEW_|MCP_|CODEGRAPH_|XDG_|PROJECT_ROOT$)/;

export function buildAt(dist, folder) {
  const inherited = Object.entries(process.env).filter(([name]) => !CLEW_VARIABLE.test(name));
  const env = { ...Object.fromEntries(inherited), HOME: folder, USERPROFILE: folder, CLEW_DATA_DIR: folder };
  const cli = join(dist, 'cli.js');
  /** Resolves to all that a command prints, whether or not it fails. */
  const run = (args, { variables, nodeFlags = [] } = {}) =>
    new Promise((resolve) => {
      const options = { cwd: folder, env: { ...env, ...variables } };
      const done = (_error, stdout, stderr) => resolve(stdout + stderr);
      execFile(process.execPath, [...nodeFlags, cli, ...args], options, done).stdin.end();
    });
  return { dist, folder, cli, env, run };
}

/** The names in a refusal such as `It takes: query, limit.` */
export function namesAfter(lead, message) {
  const [, names] = new RegExp(`${lead}:? (.*?)\\.(?:\\s|"|$)`).exec(message) ?? [];
  if (names === undefined) throw new Error(`Expected "${lead}" in: ${message}`);
  return names === 'none' ? [] : names.split(/, | and /);
}
