import { type Declaration, isSymbol } from '../facts/declaration.ts';
import type { FileFacts } from '../facts/facts-builder.ts';
import { type Chunk, isCommentLine } from './chunks.ts';
import { chunkBits, ChunkKind, IN_CONTEXT, IN_NAME } from './term-counts.ts';
import { TermCounter } from './term-counter.ts';
import { pathTermHash } from './term-hashes.ts';

export interface FileTerms {
  /** Triples of a term's hash, a chunk's position in the file, and the counts. */
  postings: Int32Array;
  words: number;
}

const TEST_MODULE = /^tests?$/;
const counter = new TermCounter();

function kindOf(
  chunk: Chunk,
  facts: FileFacts | undefined,
  importLines: readonly number[],
  hasCode: boolean,
): ChunkKind {
  if (!facts) return ChunkKind.Code;
  for (let owner = chunk.owner; owner > 0; owner = facts.declarations[owner]!.parent) {
    const { kind, name } = facts.declarations[owner]!;
    if (kind === 'namespace' && TEST_MODULE.test(name)) return ChunkKind.Test;
  }
  const imports =
    chunk.owner === 0 ? importLines.filter((line) => line >= chunk.startLine && line <= chunk.endLine) : [];
  if (imports.length > 1) return ChunkKind.Imports;
  return hasCode ? ChunkKind.Code : ChunkKind.Comment;
}

/** The symbols that each chunk declares. */
function declaredByChunk(chunks: readonly Chunk[], declarations: readonly Declaration[]): Declaration[][] {
  const declared = chunks.map((): Declaration[] => []);
  let at = 0;
  for (const declaration of declarations.filter(isSymbol).toSorted((a, b) => a.line - b.line)) {
    while (at < chunks.length - 1 && chunks[at]!.endLine < declaration.line) at++;
    declared[at]?.push(declaration);
  }
  return declared;
}

export function termsOf(
  path: string,
  text: string,
  lines: readonly string[],
  chunks: readonly Chunk[],
  facts?: FileFacts,
): FileTerms {
  const declarations = facts?.declarations ?? [];
  const importLines = facts?.references.filter(({ kind }) => kind === 'import').map(({ line }) => line) ?? [];
  const declared = declaredByChunk(chunks, declarations);
  const postings: number[] = [];
  let words = 0;
  let lineStart = 0;

  counter.mark(path.replace(/\.[^./]+$/, ''), IN_NAME);
  counter.drain(postings, 0, 0);
  for (let at = 0; at < postings.length; at += 3) [postings[at], postings[at + 2]] = [pathTermHash(postings[at]!), 0];

  chunks.forEach((chunk, position) => {
    let hasCode = false;
    for (let line = chunk.startLine; line <= chunk.endLine; line++) {
      const isProse = isCommentLine(lines[line - 1]!);
      const wordsBefore = counter.words;
      const lineEnd = lineStart + lines[line - 1]!.length;
      counter.count(text, lineStart, lineEnd, isProse);
      lineStart = lineEnd + 1;
      hasCode ||= !isProse && counter.words > wordsBefore;
    }
    for (const { name, kind } of declared[position]!) counter.mark(name, kind === 'field' ? IN_CONTEXT : IN_NAME);
    for (let owner = chunk.owner; owner > 0; owner = declarations[owner]!.parent) {
      counter.mark(declarations[owner]!.name, IN_CONTEXT);
    }
    const bits = chunkBits(counter.words, kindOf(chunk, facts, importLines, hasCode));
    words += counter.words;
    counter.drain(postings, position, bits);
  });
  return { postings: new Int32Array(postings), words };
}
