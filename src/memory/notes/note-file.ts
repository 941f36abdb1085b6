// A note as a Markdown file that people can write, review and merge. Its name is its id.
import { parse, stringify } from 'yaml';
import { isRecord } from '../../base/collections.ts';
import { ClewError, messageOf } from '../../base/errors.ts';
import type { Scope, StoredNote } from './note.ts';

export const NOTE_FORMAT = 1;
export const LONGEST_NOTE = 4000;

const FRONT_MATTER = /^\s*---[ \t]*\n([^]*?)^---[ \t]*$/my;
const CONFLICT_MARK = /^(?:<{7}|>{7}) /m;
const TEXTS = [
  'topic',
  'replaces',
  'repo',
  'origin',
  'branch',
  'clone',
  'symbol',
  'sketch',
  'clues',
  'lookalikes',
] as const;

const invalid = (problem: string): ClewError => new ClewError('INVALID_ARGUMENT', problem);

/** A folder's name may end in `#`, as `C#` does. */
const fileIn = (key: string): string =>
  /^(.*?\.\w+)#/.exec(key)?.[1] ?? /^(.*?)#(?!\/)/.exec(key)?.[1] ?? key.replace(/\/$/, '');
const nameIn = (key: string): string | undefined =>
  /#.*?([^.#(~]+)(?:\(.*\))?(?:~\d+)?$/.exec(key.slice(fileIn(key).length))?.[1];

/** All but its id, text and scope, under the names that files and exports have. */
export function recordOf(note: StoredNote): Record<string, unknown> {
  const { keys, ts, versions, hash, lines } = note;
  return {
    format: NOTE_FORMAT,
    about: keys.at(-1),
    was: keys.length > 1 ? keys.slice(0, -1) : undefined,
    written: ts,
    ...Object.fromEntries(TEXTS.map((name) => [name, note[name]])),
    // The versions say all that the hash does.
    ...(versions ? { versions } : { hash, lines }),
  };
}

function textAt(record: Record<string, unknown>, name: string): string | undefined {
  const value = record[name] ?? '';
  if (typeof value !== 'string') throw invalid(`Its "${name}" is not a text.`);
  return value.trim() || undefined;
}

function listAt(record: Record<string, unknown>, name: string): string[] {
  const items: unknown[] = [record[name] || []].flat();
  if (items.every((item) => typeof item === 'string')) return items;
  throw invalid(`Its "${name}" is not a list of texts.`);
}

export function noteFrom(record: Record<string, unknown>, own: Pick<StoredNote, 'id' | 'text' | 'scope'>): StoredNote {
  const format = Number(record['format'] ?? NOTE_FORMAT);
  if (format > NOTE_FORMAT)
    throw invalid(`It has format ${format}, and this Clew reads format ${NOTE_FORMAT}. Upgrade Clew.`);
  if (own.text === '') throw invalid('It has no text.');
  if (own.text.length > LONGEST_NOTE) throw invalid(`Its text is over ${LONGEST_NOTE} characters.`);
  const about = textAt(record, 'about')?.replace(/^\.\//, '');
  const keys = about === undefined ? [] : [...listAt(record, 'was'), about];
  const [versions, hash] = [listAt(record, 'versions'), textAt(record, 'hash')];
  const texts: Partial<StoredNote> = Object.fromEntries(TEXTS.map((name) => [name, textAt(record, name)]));
  return {
    ...own,
    ...texts,
    ts: new Date(Date.parse(textAt(record, 'written') ?? '') || 0).toISOString(),
    keys,
    files: keys.map(fileIn),
    // Whoever points `about` elsewhere by hand leaves the old name standing.
    symbol:
      about === undefined ? undefined : texts.symbol && about.includes(texts.symbol) ? texts.symbol : nameIn(about),
    ...(versions.length > 0 && { versions }),
    ...(hash !== undefined && { hash, lines: Number(record['lines']) || 0 }),
  };
}

export function noteFileText(note: StoredNote): string {
  return `---\n${stringify(recordOf(note), { lineWidth: 0 })}---\n\n${note.text}\n`;
}

function parseFrontMatter(text: string): Record<string, unknown> {
  let record: unknown;
  try {
    record = parse(text, { schema: 'failsafe', logLevel: 'error' }) ?? {};
  } catch (error) {
    throw invalid(`Its front matter is not YAML: ${messageOf(error).split('\n')[0]!.replace(/:$/, '.')}`);
  }
  if (isRecord(record)) return record;
  throw invalid('Its front matter is not a list of "name: value" lines.');
}

/** Without front matter, the whole file is a note about the project. */
export function parseNoteFile(content: string, id: string, scope: Scope): StoredNote {
  const text = content.replace(/\r\n?/g, '\n');
  FRONT_MATTER.lastIndex = 0;
  const [whole = '', front = ''] = FRONT_MATTER.exec(text) ?? [];
  if (CONFLICT_MARK.test(whole === '' ? text : front)) throw invalid('It has a merge conflict.');
  return noteFrom(parseFrontMatter(front), { id, scope, text: text.slice(whole.length).trim() });
}
