/** Finds the notes on some code by a few lookups, however many notes there are. */
import { uniqueBy } from '../../base/collections.ts';
import type { NoteLocator } from '../../code/anchors/note-locator.ts';
import { cluesOf } from '../../code/anchors/sketch.ts';
import { fileTarget, sourceOf, symbolTarget, type Target, targetAt } from '../../code/anchors/target.ts';
import { isWithin, nameOf } from '../../code/files/paths.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import { FOLDER_MARK, newestFirst, type StoredNote } from '../../memory/notes/note.ts';
import type { Notebook } from '../../memory/notes/notebook.ts';
import type { NoteReader } from './shelves.ts';

/** A name that more notes than this have says too little of where one came from. */
const MAX_NAMESAKES = 40;
const MAX_BY_CLUES = 4;
/** Beyond so many symbols, notes that were both moved and renamed are not looked for. */
const MAX_TRACED_SYMBOLS = 200;

export interface PlacedNote {
  note: StoredNote;
  status: 'fresh' | 'stale';
  target: Target;
}

interface Probe {
  /** The narrowest last. */
  names: string[];
  clues: string[];
}

function probeFor(graph: CodeGraph, target: Target, names: string[]): Probe {
  return { names, clues: cluesOf(sourceOf(graph, target), target.symbol).map(String) };
}

/** The notes whose code may have come here from another file. */
function mayHaveMoved(notebook: Notebook, { names, clues }: Probe): StoredNote[] {
  const named = names.reduce<StoredNote[]>(
    (found, name) => (found.length > 0 ? found : notebook.holding(name, MAX_NAMESAKES)),
    [],
  );
  return [
    ...named,
    ...notebook
      .hits(clues)
      .slice(0, MAX_BY_CLUES)
      .flatMap((hit) => hit.note() ?? []),
  ];
}

/**
 * The notes that are now on these symbols, on these files as wholes, or on a folder above one of the files. The newest
 * come first.
 */
export function notesOn(
  locator: NoteLocator,
  read: NoteReader,
  paths: readonly string[],
  symbols: readonly CodeSymbol[],
): PlacedNote[] {
  const { graph } = locator;
  const probes = [
    ...paths.map((path) => probeFor(graph, fileTarget(path), [nameOf(path)])),
    ...symbols
      .slice(0, MAX_TRACED_SYMBOLS)
      .map((symbol) => probeFor(graph, symbolTarget(symbol), [symbol.name, symbol.qualifiedName])),
  ];
  const files = new Set([...paths, ...symbols.map(({ file }) => file)]);
  const candidates = read((notebook) => [
    ...[...files].flatMap((path) => notebook.holding(path)),
    ...(paths.length > 0 ? notebook.holding(FOLDER_MARK) : []),
    ...probes.flatMap((probe) => mayHaveMoved(notebook, probe)),
  ]);

  const [keys, names] = [
    new Set([...paths, ...symbols.map(({ key }) => key)]),
    new Set(symbols.map(({ name }) => name)),
  ];
  // Locating reads a note's file, which is spared if its key is there and belongs to other code.
  const isOnOtherCode = ({ symbol, keys: own, files: ownFiles }: StoredNote): boolean =>
    symbol !== undefined &&
    !names.has(symbol) &&
    !own.some((key) => keys.has(key)) &&
    own.some((key, at) => targetAt(graph, key, ownFiles[at]!));
  const isWanted = ({ key, kind, file }: Target): boolean =>
    keys.has(key) || (kind === 'folder' && paths.some((path) => isWithin(file, path)));
  return uniqueBy(candidates, ({ id }) => id)
    .filter((note) => !isOnOtherCode(note))
    .sort(newestFirst)
    .flatMap((note) => {
      const target = locator.targetOf(note);
      return target && isWanted(target) ? { note, status: locator.statusHere(note)!, target } : [];
    });
}
