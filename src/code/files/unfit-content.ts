import { extensionOf, nameOf, nameSet } from './paths.ts';
import { isKeyFile } from './private-keys.ts';
import { translationAt } from './translations.ts';

const KB = 1024;
const MAX_FILE_BYTES = 5 * KB * KB;
const MAX_TABLE_BYTES = 16 * KB;
const MAX_DATA_BYTES = 128 * KB;
const MAX_TRANSLATION_BYTES = KB * KB;
const TABLES = nameSet('csv tsv psv jsonl ndjson dat');
const DATA = nameSet('json json5 jsonc yaml yml xml plist');
/** The linker reads these, whatever their size or layout. */
const MANIFEST = /^(?:(?:package|composer|deno|[jt]sconfig.*)\.jsonc?|pom\.xml|pnpm-workspace\.yaml)$/i;

const MINIFIABLE = nameSet('js mjs cjs jsx ts css json html htm');
const MINIFIED_LINE_LENGTH = 1000;
const BINARY_SAMPLE_LENGTH = 8000;
const ZERO_PADDING = Buffer.alloc(6);
// oxlint-disable-next-line no-control-regex -- control characters are what marks a binary file
const CONTROL_CHARACTER = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;

/** Why a file of this size is not worth reading. */
export function unfitSize(path: string, bytes: number): string | undefined {
  if (bytes > MAX_FILE_BYTES) return 'over 5 MB';
  if (bytes <= MAX_TABLE_BYTES) return undefined;
  if (translationAt(path)) return bytes > MAX_TRANSLATION_BYTES ? 'bulk data' : undefined;
  const extension = extensionOf(path);
  const isBulk = TABLES.has(extension) || (bytes > MAX_DATA_BYTES && DATA.has(extension));
  return isBulk && !MANIFEST.test(nameOf(path)) ? 'bulk data' : undefined;
}

/** A quick sign of most binary formats, which spares trying every encoding on them. */
export function hasZeroPadding(bytes: Buffer): boolean {
  return bytes.subarray(0, BINARY_SAMPLE_LENGTH).includes(ZERO_PADDING);
}

/** Source may have the odd control character in a string, even a NUL. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, BINARY_SAMPLE_LENGTH);
  const controls = sample.match(CONTROL_CHARACTER)?.length ?? 0;
  return controls > sample.length * (sample.includes('\0') ? 0.02 : 0.08);
}

/** Most of the text is in long lines of statements. A long string, such as an inlined image, doesn't count. */
function isMinified(text: string): boolean {
  let minifiedLength = 0;
  for (let start = 0; start < text.length;) {
    const newline = text.indexOf('\n', start);
    const end = newline === -1 ? text.length : newline;
    if (end - start > MINIFIED_LINE_LENGTH) {
      const separators = text.slice(start, end).replace(/[^;{}]+/g, '').length;
      if (separators * 100 > end - start) minifiedLength += end - start;
    }
    start = end + 1;
  }
  return minifiedLength * 2 > text.length;
}

/** Why a file with this text is not indexed. */
export function unfitText(path: string, text: string): string | undefined {
  if (isBinary(text)) return 'binary';
  if (isKeyFile(path, text)) return 'holds a private key';
  if (MINIFIABLE.has(extensionOf(path)) && isMinified(text) && !MANIFEST.test(nameOf(path))) return 'minified';
  return undefined;
}
