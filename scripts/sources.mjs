// What the build reads, and hashes that tell when it changed. Only Node's own modules are used here.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const DIST = join(ROOT, 'dist');

const PARSERS = ['oxc-parser', 'web-tree-sitter', 'stemmer', 'jschardet', 'iconv-lite'];

export function readJson(...path) {
  return JSON.parse(readFileSync(join(ROOT, ...path), 'utf8'));
}

/** The product's files below `folder`, from the root, with `/`, in a fixed order. */
export function sourcesIn(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .map((path) => `${folder}/${path.replaceAll(sep, '/')}`)
    .filter((path) => /\.\w+$/.test(path) && !/\.(?:test|fixture)\.ts$/.test(path))
    .toSorted();
}

function hashOf(paths, ...facts) {
  const hash = createHash('sha256').update(JSON.stringify(facts));
  for (const path of paths) hash.update(`\0${path}\0`).update(readFileSync(join(ROOT, path)));
  return hash.digest('hex').slice(0, 16);
}

/** Changes with anything that the build's output depends on. */
export function buildHash() {
  return hashOf([...sourcesIn('src'), ...sourcesIn('scripts'), 'package.json', 'package-lock.json']);
}

/** Changes with anything that decides what an index holds, so that an index made by other code is rebuilt. */
function indexerHash() {
  const sources = [...sourcesIn('src/base'), ...sourcesIn('src/code')];
  const indexers = sources.filter((path) => !path.startsWith('src/code/retrieval/'));
  const { packages } = readJson('package-lock.json');
  const versions = PARSERS.map((name) => packages[`node_modules/${name}`].version);
  return hashOf([...indexers, 'scripts/grammars.json', 'scripts/grammars.mjs'], versions);
}

/** The values of the constants that `src/build-constants.d.ts` declares, as code. */
export function buildConstants() {
  return {
    CLEW_INDEXER_HASH: JSON.stringify(indexerHash()),
    CLEW_VERSION: JSON.stringify(readJson('package.json').version),
  };
}
