/**
 * Which files a file sees. There is no build to say where includes are searched, so they are found beside the includer
 * or by the end of their path. All is asked of `Published.Files`, so a header costs its includers one lookup.
 */
import { best, getOrCreate, NONE, reachable } from '../../../base/collections.ts';
import { cached, cachedByName, type Linker } from '../../linker/linker.ts';
import { foldedPath } from '../../linker/lookup-keys.ts';
import { fileNameOf, folderOf, joinPath } from '../../linker/project-paths.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { CFlag, isHeader, Published } from './conventions.ts';
import { sharedDepth } from './nearness.ts';
import { isStandardHeader } from './standard-library.ts';

const INCLUDE_FOLDER = /(?:^|\/)(?:include|inc)$/;

/** The depth of the folder that `root` serves as an include path, if the includer lies in that. Otherwise -1. */
function depthServed(root: string, includer: string): number {
  const served = root.replace(INCLUDE_FOLDER, '');
  if (served === '') return 0;
  return includer.startsWith(`${served}/`) ? served.split('/').length : -1;
}

/** Cached so that all the includes of one name share one record of the lookup. */
const filesNamed = cachedByName<Unit, readonly string[]>(NONE, (linker, family, fileName) =>
  linker.publishers(family, Published.Files, fileName),
);

/** Code that is built only on Windows or macOS often has the case of a name wrong. */
function spelledOtherwise(linker: Linker, beside: string, suffix: string, from: Unit): readonly string[] {
  const alike = linker.paths.namedLike(fileNameOf(suffix)).filter((path) => path !== from.path);
  const near = alike.filter((path) => foldedPath(path) === foldedPath(beside));
  return near.length > 0 ? near : alike.filter((path) => foldedPath(`/${path}`).endsWith(foldedPath(`/${suffix}`)));
}

/** The files that an include may mean. Several are alternatives that nothing tells apart, such as one per platform. */
export function includedPaths(linker: Linker, specifier: string, from: Unit): readonly string[] {
  const isQuoted = specifier.startsWith('"');
  const wanted = specifier.slice(1).replaceAll('\\', '/');
  const namesakes = filesNamed(linker, linker.builtins(from).unit, fileNameOf(wanted));
  const beside = joinPath(folderOf(from.path), wanted);
  if (isQuoted && namesakes.includes(beside)) return [beside];

  const suffix = joinPath(wanted).replace(/^(?:\.\.\/)+/, '');
  const rootOf = (path: string): string => path.slice(0, Math.max(0, path.length - suffix.length - 1));
  const isStandard = !isQuoted && isStandardHeader(suffix);
  const matches = namesakes.filter((path) => {
    if (path === from.path || (path !== suffix && !path.endsWith(`/${suffix}`))) return false;
    return !isStandard || (INCLUDE_FOLDER.test(rootOf(path)) && depthServed(rootOf(path), from.path) >= 0);
  });
  if (isQuoted && matches.length === 0) return spelledOtherwise(linker, beside, suffix, from);
  const served = best(matches, (path) => depthServed(rootOf(path), from.path));
  return best(served, (path) => sharedDepth(path, from.path));
}

/** A file as its includers see it. */
interface Included {
  /** Its entry among `Published.Files`. */
  entry: Entity;
  number: number;
}

/** Numbers only label files for as long as the linker lives, so no result depends on them. */
function numbersOf(linker: Linker): Map<string, number> {
  return linker.table(numbersOf);
}

const includedAt = cachedByName(undefined, (linker, family: Unit, path): Included | undefined => {
  const [entry] = linker.published(family, Published.Files, fileNameOf(path), (other) => other === path);
  const numbers = numbersOf(linker);
  return entry && { entry, number: getOrCreate(numbers, path, () => numbers.size) };
});

interface Includes {
  files: readonly Included[];
  hasAny: boolean;
  isAmbiguous: boolean;
}

const includesOf = cached<Unit, Includes>({ files: NONE, hasAny: false, isAmbiguous: false }, (linker, unit) => {
  const family = linker.builtins(unit).unit;
  const specifiers = includedAt(linker, family, unit.path)?.entry.declaration.type.operands ?? NONE;
  const meanings = specifiers.map(({ text }) => includedPaths(linker, text, unit));
  return {
    files: meanings.flatMap((paths) => (paths.length === 1 && includedAt(linker, family, paths[0]!)) || NONE),
    hasAny: specifiers.length > 0,
    isAmbiguous: meanings.some((paths) => paths.length > 1),
  };
});

/** The source files that a file includes. They don't publish their static names, so each must be asked. */
export const includedSources = cached<Unit, readonly Unit[]>(NONE, (linker, unit) => {
  const sourcesIn = (source: Unit): Unit[] =>
    includesOf(linker, source).files.flatMap(({ entry }) => (isHeader(entry.name) ? [] : entry.unit));
  return reachable(unit, sourcesIn).slice(1);
});

/** A set of files' numbers. Thousands of files may each see a thousand others, so it spends one bit on each. */
class FileSet {
  readonly #words: number[] = [];

  has(number: number): boolean {
    return ((this.#words[number >> 4] ?? 0) & (1 << (number & 15))) !== 0;
  }

  add(number: number): void {
    while (this.#words.length <= number >> 4) this.#words.push(0);
    this.#words[number >> 4]! |= 1 << (number & 15);
  }
}

/** What a file's includes bring in, directly or not. */
interface VisibleFiles {
  files: FileSet;
  /** The files with a `using namespace`. */
  usingNamespaces: Unit[];
  /** Whether more is visible than is known: an include has several meanings, or the file is part of another. */
  isPartial: boolean;
}

const emptyView = (): VisibleFiles => ({ files: new FileSet(), usingNamespaces: [], isPartial: false });

/** Includes form cycles, so this is a walk rather than a recursion, whose results a cycle would keep from the memo. */
export const viewOf = cached(emptyView(), (linker, unit: Unit): VisibleFiles => {
  const view = emptyView();
  view.isPartial = !includesOf(linker, unit).hasAny;
  const reached = [unit];
  for (const includer of reached) {
    const { files, isAmbiguous } = includesOf(linker, includer);
    view.isPartial ||= isAmbiguous;
    for (const { entry, number } of files) {
      if (view.files.has(number)) continue;
      view.files.add(number);
      reached.push(entry.unit);
      if (entry.has(CFlag.UsesNamespaces)) view.usingNamespaces.push(entry.unit);
    }
  }
  return view;
});

/** Whether `unit` includes the file at `path`, directly or not. */
export function sees(linker: Linker, unit: Unit, path: string): boolean {
  const { files } = viewOf(linker, unit);
  const number = numbersOf(linker).get(path);
  return number !== undefined && files.has(number);
}
