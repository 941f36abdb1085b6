/** Which files a script reads with `source`, and which read it. */
import { NONE, reachable } from '../../../base/collections.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from '../../linker/project-paths.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { ANY_FILE, PathMark, Published, SOURCED } from './conventions.ts';

/** The files that a path names. Its last part may have wildcards, or a piece that isn't known. */
function filesAt(linker: Linker, path: string): readonly string[] {
  const pieces = fileNameOf(path).replaceAll(PathMark.Unknown, '*').split('*');
  if (pieces.length === 1) return [linker.paths.spelledLike(path) ?? NONE].flat();
  return linker.paths.filesIn(folderOf(path)).filter((file) => {
    const fileName = fileNameOf(file);
    return fileName.startsWith(pieces[0]!) && fileName.endsWith(pieces.at(-1)!);
  });
}

/** A relative path, or one under an unknown folder, is tried from the script's folder upwards, then by its ending. */
function pathsMeant(linker: Linker, specifier: string, from: Unit): readonly string[] {
  if (specifier.startsWith(PathMark.ProjectRoot))
    return filesAt(linker, joinPath(specifier.slice(PathMark.ProjectRoot.length)));
  if (/^[/~]/.test(specifier)) return NONE;
  const isUnderUnknown = specifier.startsWith(`${PathMark.Unknown}/`);
  const relative = joinPath(isUnderUnknown ? specifier.slice(PathMark.Unknown.length) : specifier);
  const isAnyFile = /\*|<\?>/.test(fileNameOf(relative));
  if (isAnyFile && folderOf(relative) === '' && (isUnderUnknown || relative.includes(PathMark.Unknown))) return NONE;
  for (const folder of foldersUpFrom(folderOf(from.path))) {
    const files = filesAt(linker, joinPath(folder, relative));
    if (files.length > 0) return files;
  }
  const ending = `/${relative.replace(/^(?:\.\.\/)+/, '')}`;
  const namesakes = linker.paths.named(fileNameOf(relative)).filter((path) => `/${path}`.endsWith(ending));
  return namesakes.length === 1 ? namesakes : NONE;
}

export function scriptsAt(linker: Linker, specifier: string, from: Unit): readonly Entity[] {
  const files = pathsMeant(linker, specifier, from).flatMap((path) => linker.file(path) ?? NONE);
  return files.filter(({ unit }) => unit.family === from.family && unit !== from);
}

export function sourcedEntry(linker: Linker, unit: Unit): Entity {
  return linker.declaredIn(unit.entity(0), SOURCED)[0]!;
}

interface LoadedScripts {
  /** The script's own path comes last, as a later definition replaces an earlier one. */
  paths: readonly string[];
  /** Whether it also sources something that can't be worked out. */
  isOpen: boolean;
}

/** All that running a script reads, in the order in which the files end. */
export const loadedBy = cached<Unit, LoadedScripts>({ paths: NONE, isOpen: false }, (linker, script) => {
  const seen = new Set<Unit>();
  const paths: string[] = [];
  let isOpen = false;
  const load = (unit: Unit): void => {
    if (seen.has(unit)) return;
    seen.add(unit);
    for (const { text } of sourcedEntry(linker, unit).declaration.type.operands) {
      const files = scriptsAt(linker, text, unit);
      isOpen ||= files.length === 0 && text.includes(PathMark.Unknown);
      for (const file of files) load(file.unit);
    }
    paths.push(unit.path);
  };
  load(script);
  return { paths, isOpen };
});

/** The scripts that source a library, directly or not. */
export const sourcersOf = cached<Unit, readonly Unit[]>(NONE, (linker, library) => {
  const directSourcers = (unit: Unit): Unit[] =>
    [fileNameOf(unit.path), ANY_FILE]
      .flatMap((fileName) => linker.published(unit, Published.Sources, fileName))
      .filter((source) => scriptsAt(linker, source.declaration.type.text, source.unit).includes(unit.entity(0)))
      .map((source) => source.unit);
  return reachable(library, directSourcers).slice(1);
});
