import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { Context } from '../context.ts';
import { requireRoot } from '../location.ts';
import type { Note } from '../notes/describe-note.ts';
import { cutText } from '../notes/note-lines.ts';
import { notesIfAny } from '../notes/notes-if-any.ts';
import { fileSubject, type Subject } from '../notes/on-subjects.ts';
import type { SearchResult } from './ranking.ts';
import type { TunedQuery } from './tuned-query.ts';

/** Notes never crowd out the source. */
const NOTES_SHARE = 0.1;
const LONGEST_NOTE = 400;
const LABEL_CHARACTERS = 30;

function subjectsOf(graph: CodeGraph, { file, name, start_line, end_line }: SearchResult): Subject[] {
  const isShown = (line: number): boolean => start_line <= line && line <= end_line;
  const around = graph
    .symbolsIn(file)
    .filter(({ startLine, endLine }) => startLine <= end_line && start_line <= endLine);
  return [...around.filter((symbol) => symbol.name === name || isShown(symbol.line)), fileSubject(file)];
}

/** Each note goes with the first result that shows its code, for as long as there is room. */
export async function withNotes(
  context: Context,
  { sources }: TunedQuery,
  results: SearchResult[],
  characters: number,
): Promise<SearchResult[]> {
  const open = await notesIfAny(context.settings, sources.length === 1 ? requireRoot(context.location) : undefined);
  const found = new Map<SearchResult, Note[]>();
  for (const source of sources) {
    const own = results.filter(({ project }) => project === source.id);
    if (!open || own.length === 0) continue;
    const notes = await source.read((graph) => open(graph).onEach(own.map((result) => subjectsOf(graph, result))));
    notes?.forEach((each, at) => found.set(own[at]!, each));
  }
  const shown = new Set<string>();
  let room = NOTES_SHARE * characters;
  return results.map((result) => {
    const notes = (found.get(result) ?? [])
      .filter(({ id }) => shown.size < shown.add(id).size)
      .map((note) => ({ ...note, text: cutText(note.text, LONGEST_NOTE) }))
      .filter(({ text }) => (room -= LABEL_CHARACTERS + text.length) >= 0);
    return notes.length > 0 ? { ...result, notes } : result;
  });
}
