import { append, getOrCreate, groupBy } from '../../base/collections.ts';
import { nameOf as fileNameOf, parentOf as folderOf } from '../files/paths.ts';
import { contentKey, existenceKey, fileNameKey, foldedPath, folderListKey } from './lookup-keys.ts';
import { type Memo, newLookup } from './memo.ts';

export { fileNameOf, folderOf };

/** The folder itself, then each folder above it, ending with the root, which is `''`. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let current = folder; current !== '';) folders.push((current = folderOf(current)));
  return folders;
}

/** Joins and normalises project paths. What would leave the project starts with `..`, and so names no file. */
export function joinPath(...parts: string[]): string {
  const segments: string[] = [];
  for (const segment of parts.join('/').split('/')) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** Where a path leads that someone wrote in a file of `folder`, perhaps on Windows. An absolute one names no file. */
export function joinWrittenPath(folder: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  return joinPath(/^(?:[a-z]:)?\//i.test(path) ? '..' : folder, path);
}

/** The keys of the questions whose answers change when a file comes or goes. */
export function keysOfPath(path: string): number[] {
  return [existenceKey(path), fileNameKey(fileNameOf(path)), folderListKey(folderOf(path))];
}

/** The keys of the questions whose answers change when a folder gains its first file or loses its last. */
export function keysOfFolder(folder: string): number[] {
  return [existenceKey(folder), folderListKey(folderOf(folder))];
}

export interface FileSource {
  /** Every listed file. */
  paths(): Iterable<string>;
  has(path: string): boolean;
  read(path: string): string | undefined;
}

interface Tree {
  pathsByFileName: Map<string, string[]>;
  filesByFolder: Map<string, string[]>;
  subfolders: Map<string, Set<string>>;
}

/** The project's files as a module resolver sees them. Every question is recorded, misses included. */
export class ProjectPaths {
  readonly #source: FileSource;
  readonly #memo: Memo;
  #builtTree: Tree | undefined;
  #byFoldedName: Map<string, string[]> | undefined;

  constructor(source: FileSource, memo: Memo) {
    this.#source = source;
    this.#memo = memo;
  }

  has(path: string): boolean {
    this.#memo.record(newLookup(existenceKey(path)));
    return this.#source.has(path);
  }

  /**
   * The file at `path`, or else the only one whose path differs just in case or in Unicode form. That one is what
   * macOS and Windows would open. It is taken on every system, so that an index depends on the files alone.
   */
  spelledLike(path: string): string | undefined {
    if (this.has(path)) return path;
    const folded = foldedPath(path);
    const alike = this.#namedLike(fileNameOf(folded)).filter((other) => foldedPath(other) === folded);
    return alike.length === 1 ? alike[0] : undefined;
  }

  /** The sorted paths of the files with this name in any case or Unicode form. */
  namedLike(fileName: string): readonly string[] {
    this.#memo.record(newLookup(fileNameKey(fileName)));
    return this.#namedLike(foldedPath(fileName)).toSorted();
  }

  /** Whether any file lies in or below `folder`. */
  hasFolder(folder: string): boolean {
    this.#memo.record(newLookup(existenceKey(folder)));
    return this.#tree.subfolders.has(folder);
  }

  /** The sorted paths of the files with this name, in any folder. */
  named(fileName: string): readonly string[] {
    this.#memo.record(newLookup(fileNameKey(fileName)));
    return this.#tree.pathsByFileName.get(fileName)?.toSorted() ?? [];
  }

  /** The sorted paths of the files directly in `folder`. */
  filesIn(folder: string): readonly string[] {
    this.#memo.record(newLookup(folderListKey(folder)));
    return this.#tree.filesByFolder.get(folder)?.toSorted() ?? [];
  }

  /** The sorted paths of the folders directly in `folder`. */
  foldersIn(folder: string): readonly string[] {
    this.#memo.record(newLookup(folderListKey(folder)));
    return [...(this.#tree.subfolders.get(folder) ?? [])].toSorted();
  }

  /** A configuration file's text. Any edit of it relinks every file that asked, so don't read source this way. */
  read(path: string): string | undefined {
    this.#memo.record(newLookup(contentKey(path)));
    return this.#source.has(path) ? this.#source.read(path) : undefined;
  }

  #namedLike(foldedName: string): readonly string[] {
    this.#byFoldedName ??= groupBy(this.#source.paths(), (path) => foldedPath(fileNameOf(path)));
    return this.#byFoldedName.get(foldedName) ?? [];
  }

  get #tree(): Tree {
    return (this.#builtTree ??= buildTree(this.#source.paths()));
  }
}

function buildTree(paths: Iterable<string>): Tree {
  const tree: Tree = { pathsByFileName: new Map(), filesByFolder: new Map(), subfolders: new Map() };
  for (const path of paths) {
    append(tree.pathsByFileName, fileNameOf(path), path);
    append(tree.filesByFolder, folderOf(path), path);
  }
  for (const folder of tree.filesByFolder.keys()) {
    let child: string | undefined;
    for (const current of foldersUpFrom(folder)) {
      const children = getOrCreate(tree.subfolders, current, () => new Set());
      if (child !== undefined) children.add(child);
      child = current;
    }
  }
  return tree;
}
