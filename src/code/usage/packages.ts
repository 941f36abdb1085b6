/** What a project offers to other projects, which may use it however little the project itself does. */
import { getOrCreate, groupBy } from '../../base/collections.ts';
import { Flag } from '../facts/declaration.ts';
import { nameOf, parentOf } from '../files/paths.ts';
import type { Inventory, Part, Source } from './inventory.ts';
import { has, isMember, isShipped } from './traits.ts';

const MANIFESTS = new Map([
  ['javascript', /^package\.json$/],
  ['python', /^(?:pyproject\.toml|setup\.(?:py|cfg))$/],
  ['go', /^go\.mod$/],
  ['rust', /^Cargo\.toml$/],
  ['jvm', /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/],
  ['csharp', /\.csproj$/],
  ['php', /^composer\.json$/],
  ['ruby', /\.gemspec$/],
  ['swift', /^Package\.swift$/],
]);
/** How a manifest says that its package is for others to import, where it must say so. */
const DECLARES_LIBRARY = new Map([
  ['javascript', /^(?![^]*"private":\s*true)[^]*"(?:main|module|exports|types)":/],
  ['python', /\[build-system\]|\bsetup\(|\[metadata\]/],
  ['php', /^(?![^]*"type":\s*"project")[^]*"autoload":/],
  ['ruby', /./],
  ['swift', /\.library\(/],
]);
const IS_PUBLISHED = /<(?:PackageId|GeneratePackageOnBuild)>|maven-publish|<distributionManagement>/;
/** An application may ship a library for those who call it or extend it. */
const PUBLIC_FOLDER = /(?:^|\/)(?:[\w-]*sdk|plugin-?api)\/|^(?:client|pkg\/client)\/.*\.go$/i;
const ENTRY_FILE = /^(?:(?:src|lib|source)\/)?(?:index|main|mod)\.\w+$/;

interface Package {
  folder: string;
  manifest: string;
  isLibrary: boolean;
}

function isApplication(sources: readonly Source[], hasMain: boolean): boolean {
  return sources.some(({ parts }) =>
    parts.some(
      ({ symbol: { kind, name, role } }) =>
        role === 'product' && (kind === 'route' || (hasMain && /^main$/i.test(name) && kind !== 'namespace')),
    ),
  );
}

export class Packages {
  readonly #ofSource = new Map<Source, Package>();

  constructor(inventory: Inventory) {
    const sources = [...inventory.sources.values()];
    const byFolder = groupBy(sources, ({ file }) => parentOf(file.path));
    for (const [family, code] of groupBy(
      sources.filter((source) => source.family !== '' && isShipped(source.parts[0]!)),
      (source) => source.family,
    )) {
      const nearest = new Map<string, Source | undefined>();
      const manifestIn = (folder: string): Source | undefined =>
        getOrCreate(
          nearest,
          folder,
          () =>
            byFolder.get(folder)?.find(({ file }) => MANIFESTS.get(family)?.test(nameOf(file.path))) ??
            (folder === '' ? undefined : manifestIn(parentOf(folder))),
        );
      const declaration = DECLARES_LIBRARY.get(family);
      // In a compiled language, the modules around an application are its parts, unless they are published.
      const isInApplication = declaration === undefined && isApplication(code, true);
      for (const [source, members] of groupBy(code, ({ file }) => manifestIn(parentOf(file.path)))) {
        const manifest = source ? inventory.graph.lines(source.file.path).join('\n') : '';
        const isOffered = declaration
          ? declaration.test(manifest)
          : family !== 'shell' && (!isInApplication || IS_PUBLISHED.test(manifest));
        const found = {
          folder: parentOf(source?.file.path ?? ''),
          manifest,
          isLibrary: isOffered && !isApplication(members, false),
        };
        for (const member of members) this.#ofSource.set(member, found);
      }
    }
  }

  /** Whether all that a script exports is the package's own export. */
  isEntry(source: Source): boolean {
    const { folder = '', manifest = '', isLibrary = false } = this.#ofSource.get(source) ?? {};
    if (source.family !== 'javascript') return false;
    const path = source.file.path.slice(folder === '' ? 0 : folder.length + 1);
    // An application may build a library from its own entry, with a manifest that is made then.
    if (!isLibrary) return folder === '' && ENTRY_FILE.test(path);
    const stem = path.replace(/^(?:src|lib|source)\/|(?:\/index)?\.\w+$/g, '');
    // Without a map of its exports, any file of a package can be imported, but by custom only its entry is.
    return (
      ENTRY_FILE.test(path) ||
      manifest.includes(`/${stem}.`) ||
      manifest.includes(`/${stem}/`) ||
      /"\.\/[^"]*\*[^"]*":/.test(manifest)
    );
  }

  /** Whether another project can name it. A script's exports are public only through an entry. */
  isPublic(part: Part): boolean {
    const { symbol, source } = part;
    if (!this.#ofSource.get(source)?.isLibrary && !PUBLIC_FOLDER.test(symbol.file)) return false;
    if (source.family === 'go') return /^[A-Z]/.test(symbol.name) && !/(?:^|\/)internal\//.test(symbol.file);
    if (/^[_#]/.test(symbol.name) || has(part, Flag.Private)) return false;
    if (source.family === 'javascript' && !PUBLIC_FOLDER.test(symbol.file)) return isMember(part);
    return symbol.exported || isMember(part) || source.family === 'python' || source.family === 'ruby';
  }
}
