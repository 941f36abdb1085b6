// What a build offers to programs, as one fact to a line. It is found by asking the build, never by reading its source.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildAt } from './build.mjs';
import { commandLines } from './commands.mjs';
import { libraryLines } from './library.mjs';
import { routeLines } from './routes.mjs';
import { toolLines } from './tools.mjs';
import { variableLines } from './variables.mjs';

const REQUIRES = ' requires ';

export async function surfaceOf(dist) {
  const folder = mkdtempSync(join(tmpdir(), 'clew-surface-'));
  try {
    const build = buildAt(realpathSync(dist), folder);
    const lines = [];
    for (const linesOf of [toolLines, commandLines, routeLines, libraryLines, variableLines]) {
      lines.push(...(await linesOf(build)));
    }
    return [...new Set(lines)].toSorted();
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A later build may offer more and require less. It may not offer less, or require more of what was offered. */
export function breaksOf(released, current) {
  const [before, now] = [new Set(released), new Set(current)];
  const lost = released.filter((line) => !line.includes(REQUIRES) && !now.has(line));
  const demanded = current.filter((line) => !before.has(line) && before.has(line.split(REQUIRES)[0]));
  return [...lost.map((line) => `Lost: ${line}`), ...demanded.map((line) => `New: ${line}`)];
}
