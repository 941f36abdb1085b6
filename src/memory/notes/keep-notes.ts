import type { Draft } from '../graph/store/draft.ts';
import { find, remove, upsert } from '../routing/entities.ts';
import { fieldsFor, graphShelf, INDEXED, noteAt } from './graph-shelf.ts';
import type { StoredNote } from './note.ts';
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

/** Another process may have said the same since this one looked. */
function twinOf(draft: Draft, { text, keys, repo = '', origin }: StoredNote): StoredNote | undefined {
  const notebook = new Notebook([graphShelf(draft.snapshot, { repos: [repo], origin })]);
  const key = keys.at(-1);
  const isTwin = (other: StoredNote): boolean => (key ? other.keys.includes(key) : other.keys.length === 0);
  return notebook.saying(text).find((other) => isTwin(other) && find(draft, 'Note', other.id) !== undefined);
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

/** Keeping a note twice changes nothing, so one whose fate is unknown can be sent again. */
export function keepNote(draft: Draft, note: StoredNote): StoredNote {
  defineNoteIndexes(draft);
  if (note.replaces !== undefined && note.replaces !== note.id) dropNote(draft, note.replaces);
  const node = find(draft, 'Note', note.id);
  const stored = node === undefined ? twinOf(draft, note) : noteAt(draft, node);
  const kept = stored ? joined(stored, note) : note;
  upsert(draft, 'Note', fieldsFor(kept));
  return { ...kept, isUnsent: undefined };
}
