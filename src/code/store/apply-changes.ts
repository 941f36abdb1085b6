import { tuneCompilerForIndexing, withEagerCompiler } from '../../base/compiler-tuning.ts';
import { decodeBodies, decodeSurface } from '../facts/codec.ts';
import { Rulebooks } from '../frameworks/rulebook.ts';
import { languageNamed } from '../languages/registry.ts';
import { contentKey } from '../linker/lookup-keys.ts';
import { folderOf, foldersUpFrom, keysOfFolder, keysOfPath } from '../linker/project-paths.ts';
import { changedLookups } from '../linker/surface-changes.ts';
import type { Catalog, IndexedFile } from './catalog.ts';
import { IndexWriter, slotsAfterEdit } from './index-writer.ts';
import type { OpenIndex } from './open-index.ts';
import { visitPostings } from './postings.ts';
import type { ScannedFile } from './scan-file.ts';
import { readBodies, readSurface } from './stored-surfaces.ts';
import type { Survey } from './survey.ts';

/** Less source than this is linked before V8's compiler could help. */
const MIN_TUNED_BYTES = 500_000;

function foldersOf(catalog: Catalog): Set<string> {
  const direct = new Set([...catalog.byPath.keys()].map(folderOf));
  return new Set([...direct].flatMap(foldersUpFrom));
}

/** The files whose last linking asked one of these questions. */
function dependentsOf({ database, catalog, state }: OpenIndex, keys: Iterable<number>): IndexedFile[] {
  const linkings = new Set<number>();
  for (const key of keys) visitPostings(database, state.segments.lookups, key, (linking) => linkings.add(linking));
  const source = 'linkings WHERE id IN (SELECT value FROM json_each(?))';
  return database.tuples<[number]>('file', source, JSON.stringify([...linkings])).map(([id]) => catalog.byId[id]!);
}

/** Stores the changed files, then relinks them and the files that their changes can affect. */
export async function applyChanges(index: OpenIndex, { changed, removed }: Survey): Promise<void> {
  const { database, catalog } = index;
  const writer = new IndexWriter(index);
  const familiesOf = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => languageNamed(catalog.byPath.get(path)?.language ?? '')?.family ?? []);
  const { traitsOf } = await Rulebooks.load(familiesOf(changed));
  const changedKeys = new Set<number>();
  const edited: IndexedFile[] = [];
  let foldersBefore: Set<string> | undefined;

  const apply = (path: string, scanned: ScannedFile | undefined): void => {
    const file = catalog.byPath.get(path);
    const surface = file && readSurface(database, file);
    const before = surface && { ...surface, ...readBodies(database, file) };
    const family = scanned && languageNamed(scanned.row.language)?.family;
    const after =
      family && scanned.surface
        ? { path, family, declarations: decodeSurface(scanned.surface), ...decodeBodies(scanned.bodies!) }
        : undefined;
    for (const key of [contentKey(path), ...changedLookups(before, after, traitsOf)]) changedKeys.add(key);
    if (!file !== !scanned) {
      foldersBefore ??= foldersOf(catalog);
      for (const key of keysOfPath(path)) changedKeys.add(key);
    }
    if (scanned) edited.push(writer.put(scanned, before && after && slotsAfterEdit(before, after.declarations)));
    else if (file) writer.delete(file);
  };
  for (const { path } of removed) apply(path, undefined);
  await writer.scan(changed, apply);
  writer.finishFiles();

  if (foldersBefore) {
    const [before, after] = [foldersBefore, foldersOf(catalog)];
    const comeOrGone = [...before, ...after].filter((folder) => before.has(folder) !== after.has(folder));
    for (const key of comeOrGone.flatMap(keysOfFolder)) changedKeys.add(key);
  }
  const affected = new Set([...edited, ...dependentsOf(index, changedKeys)]);
  const link = (): Promise<void> => writer.link(affected, { isNew: false });
  if ([...affected].reduce((sum, { bytes }) => sum + bytes, 0) < MIN_TUNED_BYTES) return link();
  tuneCompilerForIndexing();
  await withEagerCompiler(link);
}
