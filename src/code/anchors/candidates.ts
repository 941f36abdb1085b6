/** The code that a lost anchor's may have become. */
import { compareText, uniqueBy } from '../../base/collections.ts';
import { extensionOf, nameOf, parentOf } from '../files/paths.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { CodeSymbol } from '../store/graph-types.ts';
import type { Anchor } from './anchor.ts';
import { fileTarget, folderTarget, qualifiedNameIn, symbolTarget, type Target } from './target.ts';

/** Each candidate's file is read, so a source that offers more than this is narrowed or left out. */
const MAX_NAMESAKES = 30;
const MAX_LIKE_FILES = 4;
const MAX_CHUNKS = 6;
const MAX_CHUNKS_OF_CLUE = 2000;

interface Chunk {
  file: IndexedFile;
  position: number;
  weight: number;
}

/** Those with the most and the rarest clues. */
function chunksWithClues(graph: CodeGraph, { clues }: Anchor): Chunk[] {
  const weights = new Map<number, number>();
  for (const clue of clues?.match(/\d+/g) ?? []) {
    const chunks: number[] = [];
    graph.visitTerm(Number(clue), (chunk) => graph.catalog.fileOfChunk[chunk]! > 0 && chunks.push(chunk));
    if (chunks.length > MAX_CHUNKS_OF_CLUE) continue;
    const rarity = Math.log(1 + graph.catalog.chunks / chunks.length);
    for (const chunk of chunks) weights.set(chunk, (weights.get(chunk) ?? 0) + rarity);
  }
  const all = [...weights].map(([chunk, weight]): Chunk => {
    const file = graph.catalog.fileWithChunk(chunk)!;
    return { file, position: chunk - file.firstChunk, weight };
  });
  all.sort((a, b) => b.weight - a.weight || compareText(a.file.path, b.file.path) || a.position - b.position);
  return all.slice(0, MAX_CHUNKS);
}

function symbolsOver(graph: CodeGraph, { file, position }: Chunk): CodeSymbol[] {
  const ends = graph.chunkEnds(file);
  const [after, last] = [ends[position - 1] ?? 0, ends[position]!];
  return graph.symbolsIn(file.path).filter(({ startLine, endLine }) => startLine <= last && after < endLine);
}

const fewOrNone = <Item>(items: readonly Item[], most: number): readonly Item[] => (items.length > most ? [] : items);
const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*$/, '');

/** The files that are named like one, whatever their extension. */
function filesNamedLike(graph: CodeGraph, path: string): IndexedFile[] {
  const stem = stemOf(path);
  return graph.files().filter((file) => !file.skipped && file.path.includes(stem) && stemOf(file.path) === stem);
}

export function namesakesOf(graph: CodeGraph, { symbol, keys, files }: Anchor): readonly CodeSymbol[] {
  const all = graph.symbolsNamed(symbol!).filter(({ kind }) => kind !== 'file');
  if (all.length <= MAX_NAMESAKES) return all;
  const [qualified, name] = [qualifiedNameIn(keys.at(-1)!, files.at(-1)!), nameOf(files.at(-1)!)];
  const alike = all.filter(({ qualifiedName }) => qualifiedName === qualified);
  return alike.length <= MAX_NAMESAKES
    ? alike
    : alike.filter(({ file }) => nameOf(file) === name).slice(0, MAX_NAMESAKES);
}

function symbolCandidates(graph: CodeGraph, anchor: Anchor): Target[] {
  const last = anchor.files.at(-1)!;
  const moved = graph.file(last) ? [] : fewOrNone(filesNamedLike(graph, last), MAX_LIKE_FILES);
  const symbols = [
    ...namesakesOf(graph, anchor),
    ...[last, ...moved.map(({ path }) => path)].flatMap((path) => graph.symbolsIn(path)),
    ...chunksWithClues(graph, anchor).flatMap((chunk) => symbolsOver(graph, chunk)),
  ];
  return symbols.filter(({ kind }) => kind !== 'file').map(symbolTarget);
}

function fileCandidates(graph: CodeGraph, anchor: Anchor): Target[] {
  const last = anchor.files.at(-1)!;
  const isAsLong = ({ path, lines, skipped }: IndexedFile): boolean =>
    !skipped && lines === anchor.lines && extensionOf(path) === extensionOf(last);
  const files = [
    ...filesNamedLike(graph, last).slice(0, MAX_NAMESAKES),
    ...chunksWithClues(graph, anchor).map(({ file }) => file),
    ...(anchor.sketch === undefined || !anchor.clues ? graph.files().filter(isAsLong) : []),
  ];
  return files.map(({ path }) => fileTarget(path));
}

/** The folders of the same name, and those beside where it was. */
function folderCandidates(graph: CodeGraph, { files }: Anchor): Target[] {
  const last = files.at(-1)!;
  const folders = new Set<string>();
  for (const { path } of graph.files()) {
    for (let folder = parentOf(path); folder !== '' && !folders.has(folder); folder = parentOf(folder))
      folders.add(folder);
  }
  const near = [...folders].filter((folder) => nameOf(folder) === nameOf(last) || parentOf(folder) === parentOf(last));
  return near.slice(0, MAX_NAMESAKES).map(folderTarget);
}

export function candidatesFor(graph: CodeGraph, anchor: Anchor): Target[] {
  const isFolder = anchor.keys.at(-1) === `${anchor.files.at(-1)}/`;
  const find = anchor.symbol !== undefined ? symbolCandidates : isFolder ? folderCandidates : fileCandidates;
  return uniqueBy(find(graph, anchor), ({ key }) => key);
}
