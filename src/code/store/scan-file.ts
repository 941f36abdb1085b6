import { messageOf } from '../../base/errors.ts';
import { VarintWriter } from '../../base/varint.ts';
import { encodeBodies, encodeSurface } from '../facts/codec.ts';
import { type Declaration, isSymbol, localKeysOf, SYMBOL_KINDS, type SymbolKind } from '../facts/declaration.ts';
import { FactsBuilder } from '../facts/facts-builder.ts';
import { readSource } from '../files/read-source.ts';
import { roleOf } from '../files/role.ts';
import { linesOf } from '../files/lines.ts';
import { withoutBulkLiterals } from '../languages/bulk-literals.ts';
import { type Extractor, isProgramming, type Language } from '../languages/language.ts';
import { languageOf } from '../languages/registry.ts';
import { publishedKey } from '../linker/lookup-keys.ts';
import type { IndexedFile } from './catalog.ts';
import { termsOf } from './chunk-terms.ts';
import { type Chunk, chunksOf } from './chunks.ts';
import { inOwnProcess, needsOwnProcess } from './own-process.ts';
import { SLOTS_PER_FILE } from './schema.ts';

/** The columns of `symbols`, with declarations' indexes in place of the symbol's id and its parent's slot. */
export const SYMBOL_WIDTH = 10;
export const SYMBOL_PARENT = 6;

/** All that one file adds to the index, in a form that crosses threads cheaply. */
export interface ScannedFile {
  row: Omit<IndexedFile, 'id' | 'firstChunk'>;
  chunkEnds: Uint8Array | null;
  terms: Int32Array;
  symbols: (string | number)[];
  published: number[];
  surface: Uint8Array | null;
  bodies: Uint8Array | null;
}

const extractors = new Map<Language, Extractor>();

function skippedFile(path: string, stamp: string, skipped: string, hash = 0): ScannedFile {
  const counts = { bytes: 0, lines: 0, words: 0, symbols: 0, chunks: 0 };
  const row = { path, stamp, hash, language: '', role: 'docs', skipped, ...counts } as const;
  return { row, chunkEnds: null, terms: new Int32Array(0), symbols: [], published: [], surface: null, bodies: null };
}

/** The symbol that a declaration lies in. An extension's members lie in its type, if this file declares that. */
function parentSymbols(declarations: readonly Declaration[]): number[] {
  const types = new Map<string, number>();
  declarations.forEach(({ kind, name, parent }, index) => {
    if (['class', 'interface', 'type', 'enum'].includes(kind)) types.set(`${parent} ${name}`, index);
  });
  const nearest: number[] = [];
  declarations.forEach((declaration, index) => {
    const { kind, name, parent } = declaration;
    const extended = kind === 'extension' ? types.get(`${parent} ${name}`) : undefined;
    const standIn = extended !== undefined && isSymbol(declarations[extended]!) ? extended : nearest[parent]!;
    nearest.push(isSymbol(declaration) ? index : standIn);
  });
  return declarations.map(({ parent }) => nearest[parent]!);
}

function symbolRows(declarations: readonly Declaration[]): (string | number)[] {
  const keys = localKeysOf(declarations);
  const parents = parentSymbols(declarations);
  const rows: (string | number)[] = [];
  declarations.forEach((declaration, index) => {
    if (!isSymbol(declaration)) return;
    const { name, kind, flags, line, startLine, endLine } = declaration;
    const { qualifier, suffix } = keys[index]!;
    const kindCode = SYMBOL_KINDS.indexOf(kind as SymbolKind);
    rows.push(index, name, qualifier, suffix, kindCode, flags, parents[index]!, line, startLine, endLine);
  });
  return rows;
}

function encodeChunkEnds(chunks: readonly Chunk[]): Uint8Array {
  const writer = new VarintWriter();
  for (const { startLine, endLine } of chunks) writer.write(endLine - startLine + 1);
  return writer.view().slice();
}

function codeParts({ family }: Language, facts: FactsBuilder): Partial<ScannedFile> {
  const { declarations, references } = facts;
  if (declarations.length > SLOTS_PER_FILE / 2) throw new Error('too many declarations');
  const published = new Set<number>();
  for (const { namespace, name } of declarations) {
    if (namespace !== undefined) published.add(publishedKey(family, namespace, name));
  }
  return {
    symbols: symbolRows(declarations),
    published: [...published],
    surface: encodeSurface(declarations),
    bodies: encodeBodies({ references, declarationLines: declarations }),
  };
}

/** Reads and extracts one file. Undefined means that it is gone. Whatever is wrong with it, it only gets skipped. */
export async function scanFile(root: string, path: string): Promise<ScannedFile | undefined> {
  const source = readSource(root, path);
  if (source.state === 'gone') return undefined;
  if (source.state === 'skipped') return skippedFile(path, source.stamp, source.reason);

  const { text, stamp, hash, bytes } = source;
  const language = languageOf(path, text);
  if (needsOwnProcess(language))
    return inOwnProcess({ task: 'scanFile', args: [root, path] }, () => scanFile(root, path));
  const lines = linesOf(text);
  if (language && !extractors.has(language)) extractors.set(language, await language.loadExtractor());
  const facts = language && new FactsBuilder(lines.length);
  let code: Partial<ScannedFile> = {};
  try {
    if (language && facts) {
      await extractors.get(language)!(path, isProgramming(language) ? withoutBulkLiterals(text) : text, facts);
      facts.finish();
      code = codeParts(language, facts);
    }
  } catch (error) {
    const isTooDeep = error instanceof RangeError && error.message.includes('call stack');
    return skippedFile(path, stamp, isTooDeep ? 'too deeply nested' : messageOf(error), hash);
  }

  const searched = isProgramming(language) ? facts : undefined;
  const chunks = chunksOf(lines, searched?.declarations ?? []);
  const { postings, words } = termsOf(path, text, lines, chunks, searched);
  const symbols = Math.max(0, (code.symbols?.length ?? 0) / SYMBOL_WIDTH - 1);
  const counts = { bytes, lines: lines.length, words, symbols, chunks: chunks.length };
  const role = roleOf(path, text, isProgramming(language));
  const row = { path, stamp, hash, language: language?.name ?? '', role, skipped: '', ...counts };
  return { ...skippedFile(path, stamp, ''), ...code, row, chunkEnds: encodeChunkEnds(chunks), terms: postings };
}
