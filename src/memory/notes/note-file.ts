// A note as a Markdown file that people can write, review and merge. Its name is its id.
import { isMap, parseDocument, stringify } from 'yaml';
import { invalidArgument, messageOf } from '../../base/errors.ts';
import { FOLDER_MARK, isDated, type Scope, type StoredNote } from './note.ts';

const NOTE_FORMAT = 1;
export const LONGEST_NOTE = 4000;
export const LONGEST_TOPIC = 200;

const FRONT_MATTER = /^\s*---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?=\n|$)/;
/** What no search is for: the names of the fields, and hashes that take as long to split as all the rest. */
const UNSEARCHED = /^(?:(?:format|written|sketch|lookalikes):| {2}- [\da-f]{12}\b).*|^\w+:/gm;
/** A folder that is named by hand may lack its slash. */
const ABOUT_FOLDER = /^about:(?:[^#.\n]*|.*\/["']?)$/m;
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

/** A path may have a `#` of its own, as `C#/Program.cs` and `docs/c#.md` do. */
const fileIn = (key: string): string =>
  /^(.*?\.\w+)#/.exec(key)?.[1] ?? /^(.*?)#(?![/.])/.exec(key)?.[1] ?? key.replace(/\/$/, '');
const nameIn = (key: string): string | undefined =>
  /#.*?([^.#(~]+)(?:\(.*\))?(?:~\d+)?$/.exec(key.slice(fileIn(key).length))?.[1];

/** All but its id, text and scope, under the names that files and exports have. */
export function recordOf(note: StoredNote): Record<string, unknown> {
  const { keys, ts, scope, versions, hash, lines } = note;
  return {
    format: NOTE_FORMAT,
    about: keys.at(-1),
    was: keys.length > 1 ? keys.slice(0, -1) : undefined,
    written: isDated(note) ? ts : undefined,
    ...Object.fromEntries(TEXTS.map((name) => [name, note[name]])),
    versions,
    // The versions say all that the hash does, but a teammate may run the first release, which reads only the hash.
    ...((scope === 'project' || !versions) && { hash, lines }),
  };
}

function textAt(record: Record<string, unknown>, name: string): string | undefined {
  const value = record[name] ?? '';
  if (typeof value !== 'string') throw invalidArgument(`Its "${name}" is not a text.`);
  return value.trim() || undefined;
}

function listAt(record: Record<string, unknown>, name: string): string[] {
  const items: unknown[] = [record[name] || []].flat();
  if (items.every((item) => typeof item === 'string')) return items;
  throw invalidArgument(`Its "${name}" is not a list of texts.`);
}

export function noteFrom(record: Record<string, unknown>, own: Pick<StoredNote, 'id' | 'text' | 'scope'>): StoredNote {
  const format = Number(record['format'] ?? NOTE_FORMAT);
  if (format > NOTE_FORMAT)
    throw invalidArgument(`It has format ${format}, and this Clew reads format ${NOTE_FORMAT}. Upgrade Clew.`);
  if (own.text === '') throw invalidArgument('It has no text.');
  if (own.text.length > LONGEST_NOTE) throw invalidArgument(`Its text is over ${LONGEST_NOTE} characters.`);
  const about = textAt(record, 'about')?.replace(/^\.(?:\/|$)/, '') || undefined;
  const keys = about === undefined ? [] : [...listAt(record, 'was'), about];
  const [versions, hash] = [listAt(record, 'versions'), textAt(record, 'hash')];
  const texts: Partial<StoredNote> = Object.fromEntries(TEXTS.map((name) => [name, textAt(record, name)]));
  if (texts.topic && texts.topic.length > LONGEST_TOPIC)
    throw invalidArgument(`Its topic is over ${LONGEST_TOPIC} characters.`);
  if (keys.some(({ length }) => length > LONGEST_NOTE))
    throw invalidArgument(`Its "about" is over ${LONGEST_NOTE} characters.`);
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

function fieldsIn(frontMatter: string): [string, unknown][] | undefined {
  const document = parseDocument(frontMatter, { schema: 'failsafe', uniqueKeys: false });
  const { contents, errors } = document;
  if (errors[0]) throw errors[0];
  if (!isMap(contents)) return contents === null ? [] : undefined;
  return contents.items.map(({ key, value }) => [String(key).toLowerCase(), value?.toJS(document)]);
}

/** Whoever resolves a merge by keeping both sides leaves a field twice. Lists then add up, and otherwise the last counts. */
function parseFrontMatter(text: string): Record<string, unknown> {
  let fields: [string, unknown][] | undefined;
  try {
    fields = fieldsIn(text);
  } catch (error) {
    throw invalidArgument(`Its front matter is not YAML: ${messageOf(error).split('\n')[0]!.replace(/:$/, '.')}`);
  }
  if (!fields) throw invalidArgument('Its front matter is not a list of "name: value" lines.');
  const all = (wanted: string): unknown[] => fields.flatMap(([name, value]) => (name === wanted && value) || []);
  const was = new Set([...all('was'), ...all('about').slice(0, -1)]);
  was.delete(all('about').at(-1));
  return { ...Object.fromEntries(fields), was: [...was], versions: [...new Set(all('versions'))] };
}

/** Without front matter, the whole file is the body. */
function partsOf(content: string): { frontMatter: string | undefined; body: string } {
  const text = content.replace(/\r\n?/g, '\n');
  const [whole = '', frontMatter] = FRONT_MATTER.exec(text) ?? [];
  return { frontMatter, body: text.slice(whole.length).trim() };
}

/** The words by which a file is looked up, which takes no parsing. */
export function searchedTextOf(content: string): string {
  const { frontMatter = '', body } = partsOf(content);
  return [frontMatter.replace(UNSEARCHED, ''), ABOUT_FOLDER.test(frontMatter) ? FOLDER_MARK : '', body].join('\n');
}

export function parseNoteFile(content: string, id: string, scope: Scope): StoredNote {
  const { frontMatter, body } = partsOf(content);
  if (CONFLICT_MARK.test(frontMatter ?? body)) throw invalidArgument('It has a merge conflict.');
  return noteFrom(parseFrontMatter(frontMatter ?? ''), { id, scope, text: body });
}
