import { isBuiltin } from 'node:module';
import { cachedByName, type Linker } from '../../../linker/linker.ts';
import { folderOf, joinPath } from '../../../linker/project-paths.ts';
import type { Unit } from '../../../linker/unit.ts';
import { bundledSource, customarySource } from './bundlers.ts';
import { packageEntry, privateImport, workspaceEntry } from './packages.ts';
import { sourceAt } from './source-files.ts';
import { aliasedSource } from './tsconfig.ts';

const RELATIVE = /^\.\.?(\/|$)/;
const NAMES_A_FOLDER = /(^|\/)\.{0,2}$/;

/** Where an import stands. The built-ins stand for the family of languages, whose published names it sees. */
interface Origin {
  builtins: Unit;
  folder: string;
}

const originAt = cachedByName<Unit, Origin | undefined>(undefined, (_, builtins, folder) => ({ builtins, folder }));

const sourceFrom = cachedByName<Origin, string | undefined>(undefined, (linker, { builtins, folder }, specifier) => {
  if (RELATIVE.test(specifier)) {
    const path = joinPath(folder, specifier);
    return sourceAt(linker, path, NAMES_A_FOLDER.test(specifier)) ?? packageEntry(linker, path, '');
  }
  if (isBuiltin(specifier)) return undefined;
  return (
    aliasedSource(linker, specifier, folder) ??
    (specifier.startsWith('#') ? privateImport(linker, specifier, folder) : undefined) ??
    bundledSource(linker, builtins, specifier, folder) ??
    customarySource(linker, specifier, folder) ??
    workspaceEntry(linker, specifier, folder)
  );
});

/** The project file that an import leads to. */
export function resolveSpecifier(linker: Linker, specifier: string, importer: Unit): string | undefined {
  return sourceFrom(linker, originAt(linker, linker.builtins(importer).unit, folderOf(importer.path))!, specifier);
}
