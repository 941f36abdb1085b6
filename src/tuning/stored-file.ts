import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { isRecord } from '../base/collections.ts';
import { writeFileAtomically } from '../base/atomic-file.ts';
import { checkpoint } from '../base/checkpoint.ts';
import { decodeText } from '../base/decode-text.ts';
import { ClewError, hasErrno, messageOf } from '../base/errors.ts';
import { acquireLock, type Lock } from '../base/lock.ts';

const VERSION = 1;
/** A write within the same clock tick can leave the stat unchanged, so a file this young is read again. */
const SETTLING_MS = 2000;
const MAX_REMEMBERED_FILES = 200;

/** A kind of JSON file: `{ "version": 1, FIELD: content }`. */
export interface Format<Content> {
  field: string;
  empty: Content;
  /** Throws if the value isn't of this kind. */
  parse(value: unknown): Content;
}

interface ParsedFile<Content> {
  content: Content;
  /** The whole document, whose other fields a write keeps. */
  document?: Record<string, unknown>;
  problem?: string;
}

interface Remembered extends ParsedFile<unknown> {
  stamp: string | undefined;
  text: string;
}

const remembered = new Map<string, Remembered>();

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

export function recordsIn(value: unknown): Record<string, unknown>[] {
  if (Array.isArray(value) && value.every(isRecord)) return value;
  throw new Error('expected a list of objects');
}

/** One file of what a user taught. Any number of processes may read and change it at once. */
export class StoredFile<Content> {
  readonly path: string;
  readonly #format: Format<Content>;

  constructor(path: string, format: Format<Content>) {
    this.path = path;
    this.#format = format;
  }

  /** What it holds now, or nothing if it can't be read. It is the same object until the file changes. */
  get content(): Content {
    return this.#read().content;
  }

  /** Why it can't be read, if it can't. */
  get problem(): string | undefined {
    return this.#read().problem;
  }

  /** Replaces the content with what `change` makes of the latest. Returning that same object writes nothing. */
  async update(change: (content: Content) => Content): Promise<Content> {
    const lock = await this.lock();
    try {
      return this.rewrite(change);
    } finally {
      lock.release();
    }
  }

  /** Keeps all other writers out. */
  lock(): Promise<Lock> {
    mkdirSync(dirname(this.path), { recursive: true });
    return acquireLock(`${this.#realPath()}.lock`, checkpoint);
  }

  /** The file's text, were this its content. */
  textWith(content: Content): string {
    return `${JSON.stringify({ version: VERSION, ...this.#read().document, [this.#format.field]: content }, undefined, 1)}\n`;
  }

  /** `update`, for a caller that holds the lock. */
  protected rewrite(change: (content: Content) => Content): Content {
    const { content, problem } = this.#read();
    refuseDamaged({ problem });
    const changed = change(content);
    if (changed !== content) writeFileAtomically(this.#realPath(), this.textWith(changed));
    return changed;
  }

  /** Renaming onto a symlink would replace the link. */
  #realPath(): string {
    return existsSync(this.path) ? realpathSync(this.path) : this.path;
  }

  #read(): ParsedFile<Content> {
    try {
      return this.#readIfChanged();
    } catch (error) {
      return hasErrno(error, 'ENOENT') ? { content: this.#format.empty } : this.#unreadable(error);
    }
  }

  #readIfChanged(): ParsedFile<Content> {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (!stats) return { content: this.#format.empty };
    if (!stats.isFile()) throw new Error('it is not a file');
    const key = `${this.#format.field} ${this.path}`;
    const known = remembered.get(key);
    const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    if (known?.stamp === stamp) return known as ParsedFile<Content>;

    const hasSettled = Date.now() - stats.ctimeMs > SETTLING_MS;
    const text = decodeText(readFileSync(this.path));
    const reading = known?.text === text ? (known as ParsedFile<Content>) : this.#parse(text);
    if (remembered.size >= MAX_REMEMBERED_FILES) remembered.clear();
    remembered.set(key, { ...reading, text, stamp: hasSettled ? stamp : undefined });
    return reading;
  }

  #parse(text: string): ParsedFile<Content> {
    const { field, parse } = this.#format;
    try {
      const document: unknown = JSON.parse(text);
      if (!isRecord(document) || !(field in document)) throw new Error(`it has no "${field}"`);
      if ((document['version'] ?? VERSION) !== VERSION) throw new Error(`only version ${VERSION} is known`);
      return { content: parse(document[field]), document };
    } catch (error) {
      return this.#unreadable(error);
    }
  }

  #unreadable(error: unknown): ParsedFile<Content> {
    const problem = `${this.path} can't be read (${messageOf(error).slice(0, 200)}). Mend it or move it away.`;
    return { content: this.#format.empty, problem };
  }
}

/** For before a write: what could not be read must not be overwritten, or built on. */
export function refuseDamaged(...files: readonly { problem: string | undefined }[]): void {
  const problem = files.find((file) => file.problem)?.problem;
  if (problem) throw new ClewError('STORAGE', `${problem} Nothing was changed.`);
}
