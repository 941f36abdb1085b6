import { getOrCreate, groupBy } from '../../base/collections.ts';
import type { Draft } from '../graph/store/draft.ts';
import { find, remove, upsert } from '../routing/entities.ts';
import { fieldsFor, graphShelf, INDEXED, noteAt } from './graph-shelf.ts';
import type { Checkout, StoredNote } from './note.ts';
import { Notebook } from './notebook.ts';

/** Two people may confirm one note, each on their own state of the code. */
function joined(stored: StoredNote, note: StoredNote): StoredNote {
  const others = stored.keys.flatMap((key, at) => (note.keys.includes(key) ? [] : at));
  const versions = [
    ...(stored.versions ?? []).filter((version) => !note.versions?.includes(version)),
    ...(note.versions ?? []),
  ];
  return {
    ...note,
    id: stored.id,
    ts: stored.hash === note.hash ? stored.ts : note.ts,
    keys: [...others.map((at) => stored.keys[at]!), ...note.keys],
    files: [...others.map((at) => stored.files[at]!), ...note.files],
    versions: versions.length > 0 ? versions : undefined,
  };
}

/** Finds the stored notes with a text. For many texts, reading every note once costs less than a search for each. */
function textFinder(draft: Draft, checkout: Checkout, isForMany: boolean): (text: string) => readonly StoredNote[] {
  const notebook = new Notebook([graphShelf(draft.snapshot, checkout)]);
  if (!isForMany) return (text) => notebook.saying(text);
  const byText = groupBy(notebook.all(), ({ text }) => text);
  return (text) => byText.get(text) ?? [];
}

export function defineNoteIndexes(draft: Draft): void {
  for (const key of INDEXED) {
    if (!draft.definitions.index.has(`note_${key}`)) draft.define('index', `note_${key}`, { label: 'Note', key });
  }
}

/** Whether it was there. */
export function dropNote(draft: Draft, id: string): boolean {
  const node = find(draft, 'Note', id);
  if (node !== undefined) remove(draft, node);
  return node !== undefined;
}

/** Keeping a note twice changes nothing, so those whose fate is unknown can be sent again. One may replace another. */
export function storeNotes(draft: Draft, notes: readonly StoredNote[]): StoredNote[] {
  defineNoteIndexes(draft);
  const replaced = new Set(notes.flatMap(({ id, replaces = id }) => (replaces === id ? [] : replaces)));
  for (const id of replaced) dropNote(draft, id);
  const finders = new Map<string, ReturnType<typeof textFinder>>();
  // Another process may have said the same since this one looked.
  const twinOf = ({ text, topic, keys, repo = '', origin }: StoredNote): StoredNote | undefined =>
    getOrCreate(finders, `${repo} ${origin}`, () => textFinder(draft, { repos: [repo], origin }, notes.length > 1))(
      text,
    ).find((other) => other.topic === topic && other.keys.at(-1) === keys.at(-1) && !replaced.has(other.id));
  return notes
    .filter(({ id }) => !replaced.has(id))
    .map((note) => {
      const node = find(draft, 'Note', note.id);
      const stored = node === undefined ? twinOf(note) : noteAt(draft, node);
      const kept = stored ? joined(stored, note) : note;
      upsert(draft, 'Note', fieldsFor(kept));
      return { ...kept, isUnsent: undefined, isHeld: undefined };
    });
}
