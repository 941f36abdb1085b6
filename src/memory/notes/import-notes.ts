// Reads the notes of a file, and picks and names those that are new.
import { getOrCreate, groupBy } from '../../base/collections.ts';
import { ClewError } from '../../base/errors.ts';
import { readText } from '../../base/read-text.ts';
import { idFor, newId } from '../routing/entities.ts';
import { parseExport } from './exported-notes.ts';
import { LONGEST_NOTE } from './note-file.ts';
import { isDated, type Scope, type StoredNote } from './note.ts';

const MAX_IMPORTED = 100_000;
const LOOKS_LIKE_JSON = /^\s*(?:\{|\[\s*[{\]])/;
/** An id is also a file's name, on any system. */
const SAFE_ID = /^(?!readme$)[\p{L}\p{N}][\p{L}\p{N} ._-]{0,100}$/iu;

export interface ImportedFile {
  notes: StoredNote[];
  /** They are a document's paragraphs, and no export. */
  isProse: boolean;
}

/** What only the index can say of a note. */
export interface Anchoring {
  /** The note as it would be stored. */
  adopt(note: StoredNote): StoredNote;
  /** The key of its code. */
  placeOf(note: StoredNote): string | undefined;
}

async function notesIn(file: string, scope: Scope | undefined): Promise<ImportedFile> {
  const content = readText(file);
  if (/\.(?:jsonl?|ndjson)$/i.test(file) || LOOKS_LIKE_JSON.test(content))
    return { notes: parseExport(content), isProse: false };
  if (content.includes('\0'))
    throw new ClewError('INVALID_ARGUMENT', `${file} is not text. Give Markdown, or what "clew notes export" prints.`);
  const paragraphs = (await import('./markdown-notes.ts')).paragraphsOf(content);
  const long = paragraphs.find(({ text }) => text.length > LONGEST_NOTE);
  if (long) {
    const start = JSON.stringify(`${long.text.slice(0, 40)}…`);
    throw new ClewError(
      'INVALID_ARGUMENT',
      `Nothing was imported: the paragraph ${start} is over ${LONGEST_NOTE} characters. Split it.`,
    );
  }
  // Notes are listed newest first, and a document says the important things first.
  const notes = paragraphs
    .toReversed()
    .map((paragraph) => ({ ...paragraph, id: '', ts: '', scope: scope ?? 'project', keys: [], files: [] }));
  return { notes, isProse: true };
}

export async function readImportedFile(file: string, scope: Scope | undefined): Promise<ImportedFile> {
  const imported = await notesIn(file, scope);
  if (imported.notes.length <= MAX_IMPORTED) return imported;
  throw new ClewError('LIMIT', `${file} has over ${MAX_IMPORTED} notes. Split it.`, { limit: 'rows' });
}

/** The file's notes that say something which neither those `present` nor its own earlier ones do. */
export function newNotesIn(
  { notes, isProse }: ImportedFile,
  present: readonly StoredNote[],
  { adopt, placeOf }: Anchoring,
): StoredNote[] {
  const ids = new Set(present.map(({ id }) => id));
  const byText = groupBy(present, ({ text }) => text);
  return notes.flatMap((given) => {
    // Another file may number its notes alike, so an id alone doesn't make a note known.
    if (byText.get(given.text)?.some(({ id }) => id === given.id && ids.has(id))) return [];
    const note = adopt(given);
    const alike = getOrCreate(byText, note.text, () => []);
    const isTwin = (other: StoredNote): boolean =>
      (other.scope === 'user') === (note.scope === 'user') &&
      other.topic === note.topic &&
      (isProse || placeOf(other) === placeOf(note));
    if (alike.some(isTwin)) return [];
    alike.push(note);
    return note;
  });
}

/** A note keeps its own id if that is safe and free, and its own time if it has one. */
export function withIdsAndTimes(notes: readonly StoredNote[], isTaken: (id: string) => boolean): StoredNote[] {
  const start = Date.now() - notes.length;
  const given = new Set<string>();
  return notes.map((note, at) => {
    const wanted = SAFE_ID.test(note.id) ? [note.id, idFor('Note', note.id, note.repo ?? '', note.text)] : [];
    const id = wanted.find((each) => !given.has(each) && !isTaken(each)) ?? newId('Note');
    given.add(id);
    return { ...note, id, ts: isDated(note) ? note.ts : new Date(start + at).toISOString(), replaces: undefined };
  });
}
