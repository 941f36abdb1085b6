// Notes as the Markdown files of one folder.
import { lstatSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { renameWithRetry, writeFileAtomically } from '../../base/atomic-file.ts';
import { warn } from '../../base/checkpoint.ts';
import { append } from '../../base/collections.ts';
import { ClewError, messageOf } from '../../base/errors.ts';
import { oneLine } from '../../base/one-line.ts';
import { readText } from '../../base/read-text.ts';
import { termsOfText } from '../graph/store/text-terms.ts';
import { noteFileText, parseNoteFile, searchedTextOf } from './note-file.ts';
import type { Scope, Shelf, StoredNote } from './note.ts';

const MAX_FILE_BYTES = 64 * 1024;
const NOTE_NAME = /^(?!readme\.md$|\.).*\.md$/i;
/** Where notes that are in no git history go when they are replaced. */
const REPLACED = 'replaced';

/** A repository may hold a link to anywhere, so only real folders and files count. */
export class NoteFolder implements Shelf {
  readonly folder: string;
  readonly #scope: Scope;
  readonly #names: string[];
  readonly #notes = new Map<number, StoredNote | undefined>();
  #handlesById: Map<string, number> | undefined;
  #postings: Map<string, number[]> | undefined;

  constructor(folder: string, scope: Scope) {
    this.folder = folder;
    this.#scope = scope;
    const entries = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(folder, { withFileTypes: true })
      : [];
    this.#names = entries.flatMap((entry) => (entry.isFile() && NOTE_NAME.test(entry.name) ? entry.name : [])).sort();
  }

  handles(): number[] {
    return [...this.#names.keys()];
  }

  notes(): StoredNote[] {
    return this.handles().flatMap((handle) => this.note(handle) ?? []);
  }

  /** It splits the files' words, and parses none of them. */
  holders(term: string): readonly number[] {
    if (!this.#postings) {
      const postings = (this.#postings = new Map<string, number[]>());
      for (const handle of this.handles()) {
        const text = this.#unlessUnfit(handle, searchedTextOf) ?? '';
        for (const held of new Set(termsOfText(text))) append(postings, held, handle);
      }
    }
    return this.#postings.get(term) ?? [];
  }

  note(handle: number): StoredNote | undefined {
    if (!this.#notes.has(handle)) {
      this.#notes.set(
        handle,
        this.#unlessUnfit(handle, (content) => parseNoteFile(content, this.#idOf(handle), this.#scope)),
      );
    }
    return this.#notes.get(handle);
  }

  withId(id: string): StoredNote | undefined {
    const handle = this.#handleOf(id);
    return handle === undefined ? undefined : this.note(handle);
  }

  /** Also if its file can't be understood. */
  has(id: string): boolean {
    return this.#handleOf(id) !== undefined;
  }

  write(note: StoredNote): void {
    if (lstatSync(this.folder, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new ClewError('STORAGE', `${this.folder} is a file or a link. Notes need a folder of that name.`);
    }
    mkdirSync(this.folder, { recursive: true, ...(this.#scope !== 'repository' && { mode: 0o700 }) });
    writeFileAtomically(this.fileOf(note.id), noteFileText(note));
  }

  remove(id: string): void {
    rmSync(this.fileOf(id), { force: true });
  }

  setAside(id: string): void {
    mkdirSync(join(this.folder, REPLACED), { recursive: true });
    renameWithRetry(this.fileOf(id), join(this.folder, REPLACED, `${id}.md`));
  }

  fileOf(id: string): string {
    return join(this.folder, this.#names[this.#handleOf(id) ?? -1] ?? `${id}.md`);
  }

  #idOf(handle: number): string {
    return this.#names[handle]!.slice(0, -'.md'.length);
  }

  #handleOf(id: string): number | undefined {
    return (this.#handlesById ??= new Map(this.handles().map((handle) => [this.#idOf(handle), handle]))).get(id);
  }

  /** One bad file costs only its own note. */
  #unlessUnfit<Result>(handle: number, use: (content: string) => Result): Result | undefined {
    const file = join(this.folder, this.#names[handle]!);
    try {
      if (statSync(file).size > MAX_FILE_BYTES) throw new Error('It is far too long for a note.');
      return use(readText(file));
    } catch (error) {
      if (!this.#notes.has(handle)) warn(oneLine(`The note ${file} is left out. ${messageOf(error)}`));
      this.#notes.set(handle, undefined);
      return undefined;
    }
  }
}
