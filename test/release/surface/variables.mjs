import { fileURLToPath } from 'node:url';

const nodeFlags = ['--require', fileURLToPath(new URL('print-variables.cjs', import.meta.url))];

/** Between them, these read every setting and change nothing. The server stops at its token, which is too short. */
const RUNS = [
  [['status', 'no-such-folder'], { CLEW_DATA_DIR: '' }],
  [['serve', '--http', '--port', '0'], { CLEW_HTTP_TOKEN: 'short' }],
  [['install', '--print', '--target', 'all'], {}],
];

export async function variableLines({ run }) {
  const lines = [];
  for (const [args, variables] of RUNS)
    lines.push(...(await run(args, { variables, nodeFlags })).match(/^variable \w+$/gm));
  return lines;
}
