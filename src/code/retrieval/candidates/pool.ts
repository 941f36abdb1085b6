import { getOrCreate } from '../../../base/collections.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { LineMatcher } from '../features/line-matcher.ts';
import { most } from '../features/totals.ts';
import { isInFolder } from '../folders.ts';
import type { Reading } from '../question/understand.ts';
import type { Scorer } from '../scorer/scorer.ts';
import type { Mark, Marks, Passage, Wording } from './passage.ts';
import { chunkAt, WordScores } from './words.ts';

/** The words of a longer line are those of generated code or of data. */
const MAX_READ_CHARACTERS = 600;

function distinct(lists: readonly (readonly number[])[]): number[] {
  return [...new Set(([] as number[]).concat(...lists))];
}

/** The candidates of one question, which every source adds to. */
export class Pool {
  readonly graph: CodeGraph;
  readonly words: WordScores;
  readonly matcher: LineMatcher;
  readonly admits: (file: IndexedFile) => boolean;
  readonly passages: Passage[] = [];
  readonly #byChunk = new Map<number, Passage>();

  constructor({ graph, question, steering }: Reading, scorer: Scorer) {
    this.graph = graph;
    this.admits = ({ path, skipped }) => !skipped && isInFolder(path, question.folder) && !steering.hides(path);
    this.words = new WordScores(graph, question, this.admits);
    this.matcher = new LineMatcher(question.text, question.terms, this.words.termScores.concepts, scorer.lineWords);
  }

  add(file: IndexedFile, position: number): Passage {
    return getOrCreate(this.#byChunk, file.firstChunk + position, () => {
      this.passages.push(this.#read(file, position));
      return this.passages.at(-1)!;
    });
  }

  /** The passage that holds a line, unless that may not be shown. */
  addLine(path: string, line: number): Passage | undefined {
    const file = this.graph.file(path)!;
    return this.admits(file) && file.chunks > 0 ? this.add(file, chunkAt(this.graph, file, line)) : undefined;
  }

  /** The passage of a symbol's name, and those of its others that match best. */
  addSymbol({ file: path, line, startLine, endLine }: CodeSymbol, others: number): Passage[] {
    const first = this.addLine(path, line);
    if (!first) return [];
    const { file } = first;
    const best = this.words.bestWithin(
      others + 1,
      file,
      chunkAt(this.graph, file, startLine),
      chunkAt(this.graph, file, endLine),
    );
    const rest = best.filter(({ position }) => position !== first.position).slice(0, others);
    return [first, ...rest.map(({ position }) => this.add(file, position))];
  }

  mark(path: string, line: number, mark: Mark, strength: number): void {
    const passage = this.addLine(path, line);
    if (!passage) return;
    for (const marks of [passage.marks, getOrCreate(passage.lineMarks, line, (): Marks => ({}))]) {
      marks[mark] = Math.max(marks[mark] ?? 0, strength);
    }
  }

  /** The best score of the words in a symbol, without reading it. */
  wordsIn({ file: path, startLine, endLine }: CodeSymbol): number {
    const file = this.graph.file(path)!;
    const best = most(this.#chunksOf(this.words.termScores.chunks, file, startLine, endLine));
    return (best + this.words.termScores.paths[file.id]!) / this.words.bestChunk;
  }

  /** The part of a list by chunk that is about some lines of a file. */
  #chunksOf<List extends Float32Array | Int32Array>(list: List, file: IndexedFile, first: number, last: number): List {
    const start = file.firstChunk + chunkAt(this.graph, file, first);
    return list.subarray(start, file.firstChunk + chunkAt(this.graph, file, last) + 1) as List;
  }

  #read(file: IndexedFile, position: number): Passage {
    const ends = this.graph.chunkEnds(file);
    const startLine = position > 0 ? ends[position - 1]! + 1 : 1;
    const endLine = ends[position]!;
    const lines = this.graph.linesBetween(file, startLine, endLine);
    const matches = lines.map((line) => this.matcher.match(line.slice(0, MAX_READ_CHARACTERS)));
    const symbols = file.language ? this.graph.symbols.around(file, startLine, endLine) : [];
    // A chunk starts with its owner's comment, and may end with the brackets of what is around that.
    const lastWritten =
      startLine +
      Math.max(
        0,
        matches.findLastIndex(({ words }) => words > 0),
      );
    const around = symbols.filter((symbol) => symbol.startLine <= lastWritten && lastWritten <= symbol.endLine);
    const owner =
      around.findLast((symbol) => symbol.kind !== 'route' && symbol.endLine > symbol.startLine) ?? around.at(-1);
    const wording = this.#wordingOf(file, position, owner);
    return {
      file,
      position,
      startLine,
      endLine,
      lines,
      matches,
      identifiers: distinct(matches.map(({ identifiers }) => identifiers)),
      keys: distinct(matches.map(({ keys }) => keys)),
      owner,
      symbols,
      wording,
      marks: {},
      lineMarks: new Map(),
      score: 0,
      isLifted: false,
    };
  }

  #wordingOf(file: IndexedFile, position: number, owner: CodeSymbol | undefined): Wording {
    const { termScores, bestChunk, bestFile } = this.words;
    const chunk = file.firstChunk + position;
    const scoreAt = (at: number): number =>
      at >= 0 && at < file.chunks ? termScores.chunks[file.firstChunk + at]! / bestChunk : 0;
    const ownerMask =
      owner && owner.kind !== 'file'
        ? this.#chunksOf(termScores.masks, file, owner.startLine, owner.endLine).reduce((all, mask) => all | mask, 0)
        : termScores.masks[chunk]!;
    return {
      total: this.words.scoreOf(file, position),
      own: scoreAt(position),
      title: termScores.titles[chunk]! / bestChunk,
      loose: termScores.loose[chunk]! / bestChunk,
      neighbour: Math.max(scoreAt(position - 1), scoreAt(position + 1)),
      file: termScores.files[file.id]! / bestFile,
      path: termScores.paths[file.id]! / bestChunk,
      kind: termScores.kinds[chunk]!,
      mask: termScores.masks[chunk]!,
      looseMask: termScores.looseMasks[chunk]!,
      ownerMask,
      fileMask: termScores.fileMasks[file.id]!,
      pathMask: termScores.pathMasks[file.id]!,
    };
  }
}
