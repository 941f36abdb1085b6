import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { uniqueBy } from '../../base/collections.ts';
import type { EditRecord } from '../../code/edits/text-before.ts';
import { linesOf } from '../../code/files/lines.ts';
import { ifReachable, statOf } from '../../code/files/reach.ts';
import { readSource } from '../../code/files/read-source.ts';
import { pathInside } from '../../code/files/written-path.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { Context } from '../context.ts';
import { findRoot } from '../location.ts';
import { fitted, noteLine, type NoteLine, printed } from '../notes/note-lines.ts';
import { notesIfAny } from '../notes/notes-if-any.ts';
import type { ProjectNotes } from '../notes/project-notes.ts';
import { Conversation } from './conversation.ts';
import type { LeftCallers } from './left-callers.ts';
import { hasBuiltIndex, withinReply } from './limits.ts';

const MAX_FILES = 20;
const NOTES_HEADING = 'Notes kept with Clew on this code:';
/** What callers may take of the room when there are notes too. */
const CALLERS_SHARE = 0.6;

/** A file that the agent read or, with `edit`, changed. */
export interface TouchedFile {
  /** A whole path. */
  path: string;
  edit?: EditRecord | undefined;
}

/** `fact` is what the conversation records of it. */
type Told<Item> = Item & { fact: string };

/** The project of the first file that lies in one, and the files that it holds, by their paths in it. */
function locateFiles(touched: readonly TouchedFile[]): { root: string; files: TouchedFile[] } | undefined {
  const existing = touched.flatMap((file) => {
    const path = statOf(file.path)?.isFile() ? ifReachable(() => realpathSync.native(file.path)) : undefined;
    return path === undefined ? [] : { ...file, path };
  });
  const located = uniqueBy(existing, ({ path }) => path)
    .slice(0, MAX_FILES)
    .map((file) => ({ ...file, root: findRoot({ folder: dirname(file.path) }) }));
  const root = located.find((file) => file.root !== undefined)?.root;
  if (root === undefined) return undefined;
  const inside = located.filter((file) => file.root === root);
  return { root, files: inside.map(({ path, edit }) => ({ path: pathInside(root, path)!, edit })) };
}

async function callerSearchFor(
  root: string,
  files: readonly TouchedFile[],
): Promise<((graph: CodeGraph) => LeftCallers[]) | undefined> {
  const edited = files.flatMap(({ path, edit }) => {
    const source = edit && readSource(root, path);
    return edit && source?.state === 'read' ? { path, edit, lines: linesOf(source.text) } : [];
  });
  return edited.length > 0 ? (await import('./left-callers.ts')).leftCallersOf(root, edited) : undefined;
}

function noteLinesOn(graph: CodeGraph, notes: ProjectNotes, files: readonly TouchedFile[]): Told<NoteLine>[] {
  const paths = files.map(({ path }) => path).filter((path) => graph.file(path));
  const symbols = paths.flatMap((path) => graph.symbolsIn(path)).filter(({ kind }) => kind !== 'file');
  return notes
    .placedOn(paths, symbols)
    .toSorted((a, b) => Number(a.target.kind === 'folder') - Number(b.target.kind === 'folder'))
    .map(({ note, status, target }) => {
      const line = noteLine(note, status, target.symbol ?? target.file);
      return { ...line, fact: printed(line) };
    });
}

/** Each function gets the same number of calls, as many as fit. Functions that don't fit even so are counted. */
function callerLines(callers: readonly LeftCallers[], room: number): string[] {
  const linesFor = (functions: number, calls: number): string[] => [
    ...callers.slice(0, functions).flatMap(({ heading, sites }) => {
      const rest = sites.length > calls ? [`  and ${sites.length - calls} more: use callers.`] : [];
      return [heading, ...sites.slice(0, calls), ...rest];
    }),
    ...(callers.length > functions ? [`So it is with ${callers.length - functions} more.`] : []),
  ];
  let [functions, calls] = [callers.length, 20];
  while (functions > 0 && linesFor(functions, calls).join('\n').length > room) {
    if (calls > 1) calls--;
    else functions--;
  }
  return functions > 0 ? linesFor(functions, calls) : [];
}

/** The notes on some files, and the calls that an edit of them left behind, unless the agent has been told already. */
export async function adviceAfterTool(
  { resources, settings }: Context,
  touched: readonly TouchedFile[],
  conversationId: string | undefined,
): Promise<string> {
  const located = locateFiles(touched);
  if (!located || !hasBuiltIndex(located.root)) return '';
  const { root, files } = located;
  const [openNotes, searchCallers] = [await notesIfAny(settings, root), await callerSearchFor(root, files)];
  if (!openNotes && !searchCallers) return '';
  const found = await new Context(resources, { folder: root, isRoot: true }).read((graph) => ({
    notes: openNotes ? noteLinesOn(graph, openNotes(graph), files) : [],
    callers: searchCallers?.(graph) ?? [],
  }));

  const conversation = new Conversation(root, conversationId);
  const isNew = ({ fact }: { fact: string }): boolean => !conversation.knows(fact);
  const notes = found.notes.filter(isNew);
  const callers = found.callers.map((each) => ({ ...each, fact: JSON.stringify(each) })).filter(isNew);
  let told: string[] = [];
  const text = withinReply((room) => {
    const lines = callerLines(callers, notes.length > 0 ? CALLERS_SHARE * room : room);
    const shown = fitted(notes, room - [...lines, NOTES_HEADING].join('\n').length);
    told = [...callers.filter(({ heading }) => lines.includes(heading)), ...shown].flatMap((each) =>
      'fact' in each ? each.fact : [],
    );
    return [...lines, ...(shown.length > 0 ? [NOTES_HEADING] : []), ...shown.map(printed)].join('\n');
  });
  conversation.record(told);
  return text;
}
