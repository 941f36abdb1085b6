import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants } from 'node:zlib';
import { replaceOnce } from './rewrite.mjs';
import { DIST, readJson, ROOT } from './sources.mjs';

const CACHE = join(ROOT, 'node_modules/.cache/clew-grammars');
/** Takes a second or two for all the grammars. The highest quality would take minutes. */
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** Bytes to find in a grammar, and those to put in their place. */
const PATCHES = {
  // The scanner allocates its state with `calloc(0, 4)`, and so starts with whatever the heap held: then any `#` may be
  // an error, depending on what was parsed before. This makes the call `calloc(1, 4)`.
  swift: ['\x41\x00\x41\x04\x10\x00\x0b', '\x41\x01\x41\x04\x10\x00\x0b'],
};

const sha256 = (data) => createHash('sha256').update(data).digest('hex');

function patchedGrammar(name, pinned) {
  const bytes = readFileSync(join(ROOT, `node_modules/tree-sitter-wasm/out/${name}/tree-sitter-${name}.wasm`));
  const hash = sha256(bytes);
  if (hash !== pinned) {
    throw new Error(`The ${name} grammar has the hash ${hash}, not the one in scripts/grammars.json. Run "npm ci".`);
  }
  if (!PATCHES[name]) return bytes;
  return Buffer.from(replaceOnce(bytes.toString('latin1'), ...PATCHES[name], `The ${name} grammar`), 'latin1');
}

/** The path of a grammar's compressed form, which is named by all that went into it. */
async function compressedGrammar(name, pinned) {
  const file = join(CACHE, `${name}-${sha256(JSON.stringify([pinned, PATCHES[name], COMPRESSION]))}.br`);
  if (existsSync(file)) return file;
  // Another build may be reading the cache.
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, await promisify(brotliCompress)(patchedGrammar(name, pinned), COMPRESSION));
  renameSync(draft, file);
  return file;
}

function noticeOf(name) {
  const path = `scripts/grammar-licenses/${name}.txt`;
  if (!existsSync(join(ROOT, path))) throw new Error(`The ${name} grammar can't ship without its licence, in ${path}.`);
  return `${name}.wasm.br\n${readFileSync(join(ROOT, path), 'utf8')}`;
}

/** Writes the grammars that `grammars.json` pins by their SHA-256, with their licences. */
export async function packGrammars() {
  const grammars = Object.entries(readJson('scripts/grammars.json'));
  const folder = join(DIST, 'grammars');
  for (const each of [folder, CACHE]) mkdirSync(each, { recursive: true });
  const notices = [
    'The grammars in this folder are builds, from the npm package tree-sitter-wasm, of the projects below.\n',
    ...grammars.map(([name]) => noticeOf(name)),
  ];
  writeFileSync(join(folder, 'LICENSES.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
  await Promise.all(
    grammars.map(async ([name, pinned]) =>
      copyFileSync(await compressedGrammar(name, pinned), join(folder, `${name}.wasm.br`)),
    ),
  );
}
