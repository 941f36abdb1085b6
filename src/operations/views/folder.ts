import { basename } from 'node:path';
import * as z from 'zod';
import { compareText, groupBy } from '../../base/collections.ts';
import { counted } from '../../base/counts.ts';
import { ClewError } from '../../base/errors.ts';
import { isInFolder, normaliseFolder } from '../../code/retrieval/folders.ts';
import type { IndexedFile } from '../../code/store/catalog.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { mostUsedIn, productAmong } from '../../code/usage/most-used.ts';
import { findRoot } from '../location.ts';
import { type Mention, mentionOf } from './mention.ts';
import { notesInFolder } from './notes.ts';
import { defineView } from './view.ts';

/** A folder with a smaller share of the map has no room to show what it holds. */
const SMALLEST_OPEN_SHARE = 1 / 250;
const MAX_CENTRAL = 12;

export interface Area {
  path: string;
  /** Folders that hold nothing but the next are joined, as in `main/java`. */
  name: string;
  isFolder: boolean;
  files: number;
  lines: number;
  parts?: Area[];
}

const linesIn = (files: readonly IndexedFile[]): number => files.reduce((sum, { lines }) => sum + lines, 0);

/** What a folder holds, largest first, with each subfolder of at least `openFrom` lines opened in turn. */
function partsOf(parent: string, files: readonly IndexedFile[], openFrom: number): Area[] {
  const start = parent === '' ? 0 : parent.length + 1;
  const groups = groupBy(files, ({ path }) => path.slice(start).split('/', 1)[0]!);
  const parts = [...groups].map(([name, inside]): Area => {
    const path = inside[0]!.path.slice(0, start + name.length);
    const area = { path, name, isFolder: path !== inside[0]!.path, files: inside.length, lines: linesIn(inside) };
    if (!area.isFolder || area.lines < openFrom) return area;
    const inner = partsOf(path, inside, openFrom);
    const [only] = inner;
    return inner.length === 1 && only?.isFolder ? { ...only, name: `${name}/${only.name}` } : { ...area, parts: inner };
  });
  return parts.toSorted((a, b) => b.lines - a.lines || compareText(a.path, b.path));
}

function filesIn(graph: CodeGraph, path: string): IndexedFile[] {
  return graph.files().filter((file) => !file.skipped && (file.path === path || isInFolder(file.path, path)));
}

function centralIn(graph: CodeGraph, files: readonly IndexedFile[]): Mention[] {
  return mostUsedIn(graph, files)
    .slice(0, MAX_CENTRAL)
    .map(({ symbol, users }) => ({ ...mentionOf(symbol), detail: `used in ${counted(users, 'file')}` }));
}

export function mostUsed(graph: CodeGraph): Mention[] {
  return centralIn(graph, productAmong(filesIn(graph, '')));
}

/** A folder that is alone would be only a frame around the rest, so what it holds takes its place. */
function unwrapped(areas: Area[]): Area[] {
  return (areas.length === 1 && areas[0]!.parts) || areas;
}

export const project = defineView(z.object({}), async (_input, { location }) => ({
  name: basename(findRoot(location) ?? location.folder),
}));

const input = z.object({ path: z.string().default(''), all: z.boolean().default(false) });

export const folder = defineView(input, ({ path: written, all }, context) =>
  context.read((graph) => {
    const path = normaliseFolder(written);
    const files = filesIn(graph, path).filter((file) => file.path !== path);
    if (files.length === 0 && path !== '') {
      throw new ClewError('NOT_FOUND', `The index has no folder "${path}". It may have been moved or ignored.`);
    }
    const shown = all ? files : productAmong(files);
    const lines = linesIn(shown);
    const languages = [...groupBy(shown, ({ language }) => language || 'text')]
      .map(([name, written]) => ({ name, lines: linesIn(written) }))
      .toSorted((a, b) => b.lines - a.lines);
    return {
      path,
      files: shown.length,
      hiddenFiles: files.length - shown.length,
      lines,
      symbols: shown.reduce((sum, { symbols }) => sum + symbols, 0),
      languages,
      areas: unwrapped(partsOf(path, shown, lines * SMALLEST_OPEN_SHARE)),
      entries: partsOf(path, files, Infinity),
      notes: notesInFolder(context.settings, graph, path),
      central: centralIn(graph, shown),
    };
  }),
);

/** How many edges lead from a folder or a file to each file outside it. */
export const uses = defineView(input, ({ path, all }, context) =>
  context.read((graph) => {
    const files = filesIn(graph, path);
    return graph
      .usedFiles(all ? files : productAmong(files))
      .map(([id, edges]) => ({ path: graph.catalog.byId[id]!.path, edges }))
      .filter((used) => !isInFolder(used.path, path));
  }),
);
