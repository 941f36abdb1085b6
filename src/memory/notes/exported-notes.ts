// Notes as JSON lines, which keep everything but the project that they belong to.
import { isRecord } from '../../base/collections.ts';
import { ClewError, messageOf } from '../../base/errors.ts';
import { jsonIfValid } from '../../base/exact-json.ts';
import { noteFrom, recordOf } from './note-file.ts';
import { SCOPES, type StoredNote } from './note.ts';

export function exportedNote(note: StoredNote): Record<string, unknown> {
  const { id, text, scope, hash, lines } = note;
  return { id, text, scope, ...recordOf({ ...note, repo: undefined, origin: undefined }), hash, lines };
}

/** What `recall --json` prints has other names for a note's code and time. */
function underOwnNames(record: Record<string, unknown>): Record<string, unknown> {
  const { file, symbol, ts } = record;
  return { about: [file, symbol].filter(Boolean).join('#'), written: ts, ...record };
}

function importedNote(record: unknown): StoredNote {
  if (!isRecord(record) || typeof record['text'] !== 'string') throw new Error('It is not an object with a "text".');
  const scope = SCOPES.find((known) => known === (record['scope'] ?? 'project'));
  if (!scope) throw new Error(`Its "scope" is none of ${SCOPES.join(', ')}.`);
  const id = typeof record['id'] === 'string' ? record['id'] : '';
  return {
    ...noteFrom(underOwnNames(record), { id, text: record['text'].trim(), scope }),
    repo: undefined,
    origin: undefined,
  };
}

function orBlame<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new ClewError('INVALID_ARGUMENT', `Nothing was imported, because of ${place}. ${messageOf(error)}`);
  }
}

/** It also takes one JSON list or object. A note that came without an id has the id ''. */
export function parseExport(text: string): StoredNote[] {
  const whole = jsonIfValid(text);
  if (whole !== undefined) {
    const items: unknown[] = [isRecord(whole) && 'notes' in whole ? whole['notes'] : whole].flat();
    return items.map((item, at) => orBlame(`item ${at + 1}`, () => importedNote(item)));
  }
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, at) => (line.trim() === '' ? [] : orBlame(`line ${at + 1}`, () => importedNote(JSON.parse(line)))));
}
