import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { COMPILED_FOLDER, compile } from './chunk-loader.cjs';
import { DIST, ROOT } from './sources.mjs';

/** These live in the process of the library's user too, where they load as any package does. */
const PLAIN_MODULES = new Set(['index', 'decode-detected']);

function storeCompiled(chunks) {
  const folder = join(DIST, COMPILED_FOLDER);
  mkdirSync(folder);
  // V8 would otherwise compile a function only when it is first called.
  setFlagsFromString('--no-lazy');
  const scripts = chunks.map(({ fileName }) => [basename(fileName), compile(join(DIST, fileName))]);
  // Compiled code is accepted only under the flags with which it was stored.
  setFlagsFromString('--lazy');
  for (const [name, script] of scripts) writeFileSync(join(folder, `${name}.bin`), script.createCachedData());
}

function launcherOf({ name, fileName }) {
  if (PLAIN_MODULES.has(name)) return `module.exports = require('./${fileName}');\n`;
  const launcher = `require('./chunk-loader.js').launch('${basename(fileName)}');\n`;
  return name === 'cli' ? `#!/usr/bin/env node\n${launcher}` : launcher;
}

/** Writes `dist/NAME.js` for each entry. */
export function writeLaunchers(chunks) {
  writeFileSync(join(DIST, 'package.json'), '{ "type": "commonjs" }\n');
  copyFileSync(join(ROOT, 'scripts/chunk-loader.cjs'), join(DIST, 'chunk-loader.js'));
  storeCompiled(chunks.filter(({ name }) => name !== 'decode-detected'));
  for (const entry of chunks.filter(({ isEntry }) => isEntry)) {
    writeFileSync(join(DIST, `${entry.name}.js`), launcherOf(entry), { mode: entry.name === 'cli' ? 0o755 : 0o644 });
  }
}
