import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { packGrammars } from './grammars.mjs';
import { writeLaunchers } from './launchers.mjs';
import { writeLicenses } from './licenses.mjs';
import { bundlePage } from './page.mjs';
import { plainExports } from './plain-exports.mjs';
import { plainLoops } from './plain-loops.mjs';
import { replaceOnce } from './rewrite.mjs';
import { buildConstants, DIST, ROOT, sourcesIn } from './sources.mjs';

/** Packages that load native code or WebAssembly from their own folders, or whose parts come without licence files. */
const EXTERNAL = /^(?:@photostructure\/sqlite|falkordb|oxc-parser|web-tree-sitter)(?:\/|$)/;
const COMMANDER = /commander[\\/]lib[\\/]command\.js$/;

function commonOptions() {
  return {
    cwd: ROOT,
    platform: 'node',
    external: EXTERNAL,
    resolve: { mainFields: ['module', 'main'] },
    transform: { target: 'node20.19', define: buildConstants() },
  };
}

/** Commander loads this module at once, for a feature that Clew doesn't use, and it brings all of networking along. */
const withoutCommanderSubprocesses = {
  name: 'without-commander-subprocesses',
  transform: {
    filter: { id: COMMANDER },
    handler: (code) => replaceOnce(code, "require('node:child_process')", 'undefined', 'Commander'),
  },
};

/** The command line, the library, the detector of encodings, and each `NAME-worker.ts`. */
function entries() {
  const workers = sourcesIn('src').filter((path) => path.endsWith('-worker.ts'));
  return {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    'decode-detected': 'src/base/decode-detected.ts',
    ...Object.fromEntries(workers.map((path) => [basename(path, '.ts'), path])),
  };
}

/** The output is CommonJS, whose loader starts sooner than that of ES modules and can be given compiled code. */
export async function bundleProduct() {
  mkdirSync(DIST, { recursive: true });
  for (const entry of readdirSync(DIST)) rmSync(join(DIST, entry), { recursive: true });
  const fileNames = 'chunks/[name]-[hash].js';
  const { output } = await build({
    ...commonOptions(),
    input: entries(),
    plugins: [plainLoops, plainExports, withoutCommanderSubprocesses],
    output: {
      dir: DIST,
      format: 'cjs',
      strict: true,
      dynamicImportInCjs: false,
      comments: { legal: true, annotation: false, jsdoc: false },
      entryFileNames: fileNames,
      chunkFileNames: fileNames,
    },
  });
  const chunks = output.filter(({ type }) => type === 'chunk');
  // A plugin whose filter no longer matches would do nothing, and say nothing.
  if (!chunks.some(({ moduleIds }) => moduleIds.some((id) => COMMANDER.test(id)))) {
    throw new Error('Commander no longer has the file that scripts/bundle.mjs rewrites.');
  }
  writeLaunchers(chunks);
  await packGrammars();
  writeLicenses([...chunks.flatMap((chunk) => chunk.moduleIds), ...(await bundlePage())]);
}

/** Makes a development tool that is written in TypeScript runnable, and returns its script's path. */
export async function bundleTool(entry) {
  const file = join(ROOT, '.cache', `${entry.replaceAll(/\W/g, '-')}.mjs`);
  await build({
    ...commonOptions(),
    input: entry,
    plugins: [plainLoops],
    output: { file, format: 'esm', codeSplitting: false },
  });
  return file;
}
