/** What Cargo's manifests say about the crates that a file can name. */
import { firstDefined, getOrCreate } from '../../../base/collections.ts';
import { cached, cachedByName, type Linker } from '../../linker/linker.ts';
import { folderOf, foldersUpFrom, joinPath, joinWrittenPath } from '../../linker/project-paths.ts';
import { valuesOfManifest } from '../data/toml.ts';

interface Dependency {
  /** The package's own name, where the dependency renames it. */
  package?: string;
  folder?: string;
}

interface Manifest {
  package: string;
  /** The name and the root file of its library. */
  name: string;
  root: string;
  /** By the name that code knows them by. Those of a workspace are included. */
  dependencies: Map<string, Dependency>;
}

const MANIFEST = 'Cargo.toml';
const DEPENDENCY = /^(?:workspace\.|target\..*\.)?(?:dev[-_]|build[-_])?dependencies\.([\w-]+)(?:\.(.*))?$/;

const crateNameOf = (name: unknown = ''): string => String(name).replaceAll('-', '_');

const manifestIn = cached(undefined, (linker, folder: string): Manifest | undefined => {
  const text = linker.paths.read(joinPath(folder, MANIFEST));
  if (text === undefined) return undefined;
  const values = new Map(valuesOfManifest(text));
  const dependencies = new Map<string, Dependency>();
  for (const [key, value] of values) {
    const [, name, property] = DEPENDENCY.exec(key) ?? [];
    if (name === undefined) continue;
    const dependency = getOrCreate(dependencies, crateNameOf(name), (): Dependency => ({}));
    if (property === 'package') dependency.package = crateNameOf(value);
    if (property === 'path') dependency.folder = joinWrittenPath(folder, String(value));
  }
  const packageName = crateNameOf(values.get('package.name'));
  const root = joinWrittenPath(folder, String(values.get('lib.path') ?? 'src/lib.rs'));
  return { package: packageName, name: crateNameOf(values.get('lib.name') ?? packageName), root, dependencies };
});

/** Parsing is slow, so a manifest is parsed only if it has the name at all, and those after the first match are not. */
function findManifest(
  linker: Linker,
  folders: readonly string[],
  name: string,
  test: (manifest: Manifest) => boolean,
): Manifest | undefined {
  return firstDefined(folders, (folder) => {
    const text = crateNameOf(linker.paths.read(joinPath(folder, MANIFEST)));
    const manifest = text.includes(`${name}"`) || text.includes(`${name}'`) ? manifestIn(linker, folder) : undefined;
    return manifest && test(manifest) ? manifest : undefined;
  });
}

function dependencyManifest(linker: Linker, manifests: readonly Manifest[], name: string): Manifest | undefined {
  const entries = manifests.flatMap(({ dependencies }) => dependencies.get(name) ?? []);
  const folder = firstDefined(entries, (entry) => entry.folder);
  if (folder !== undefined) return manifestIn(linker, folder);
  // A workspace often depends on its own packages by version, and patches that to their folders.
  const packageName = firstDefined(entries, (entry) => entry.package) ?? name;
  const folders = linker.paths.named(MANIFEST).map(folderOf);
  return findManifest(linker, folders, packageName, (manifest) => manifest.package === packageName);
}

/** A dependency whose library is called unlike its package. */
function renamedLibrary(linker: Linker, manifests: readonly Manifest[], name: string): Manifest | undefined {
  const folders = manifests.flatMap(({ dependencies }) =>
    [...dependencies.values()].flatMap(({ folder }) => folder ?? []),
  );
  return findManifest(linker, folders, name, (found) => found.name === name && found.package !== name);
}

/** Where the crate is that code in `folder` knows by `name`, if it knows one. */
export const crateNamed = cachedByName(undefined, (linker, folder: string, name): Manifest | 'outside' | undefined => {
  // The package's manifest comes first, then those of the workspaces around it.
  const manifests = foldersUpFrom(folder).flatMap((outer) => manifestIn(linker, outer) ?? []);
  const [own] = manifests;
  if (own?.dependencies.has(name)) return dependencyManifest(linker, manifests, name) ?? 'outside';
  return own?.name === name ? own : renamedLibrary(linker, manifests, name);
});
