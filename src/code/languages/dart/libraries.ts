/** Which files make a library, and which of them another library sees through its imports. */
import { parseDocument } from 'yaml';
import { append } from '../../../base/collections.ts';
import { isWithin, parentOf } from '../../files/paths.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { joinPath } from '../../linker/project-paths.ts';
import type { Entity } from '../../linker/unit.ts';

export const Directive = { Import: '[import]', Export: '[export]', Part: '[part]' } as const;

/** The `show NAME` and `hide NAME` of each directive on one way to a file. */
type Way = readonly (readonly string[])[];
/** By path. */
export type Reach = ReadonlyMap<string, readonly Way[]>;
/** Files that export each other with filters have very many ways between them. */
const MAX_WAYS = 8;

const packageFolders = cached<string, readonly string[]>([], (linker, name) =>
  linker.paths
    .named('pubspec.yaml')
    .flatMap((path) => (parseDocument(linker.paths.read(path) ?? '').get('name') === name ? parentOf(path) : [])),
);

/** Of several packages of one name, a file means its own. */
export function pathOf(linker: Linker, uri: string, from: string): string | undefined {
  const [, name, rest] = /^package:([^/]+)\/(.*)/.exec(uri) ?? [];
  if (name === undefined) return uri.includes(':') ? undefined : joinPath(parentOf(from), uri);
  const folders = packageFolders(linker, name);
  const folder = folders.findLast((own) => isWithin(own, from)) ?? folders[0];
  return folder === undefined ? undefined : joinPath(folder, 'lib', rest!);
}

function directivesIn(linker: Linker, file: Entity, kind: string): { target: Entity; filter: string[] }[] {
  return linker.declaredIn(file, kind).flatMap(({ declaration }) => {
    const [uri, ...filter] = declaration.type.operands.map(({ text }) => text);
    const path = pathOf(linker, uri!, file.unit.path);
    const target = path === undefined ? undefined : linker.importedFile(path);
    return target ? { target, filter } : [];
  });
}

/** The library's own file, and then its parts. */
export const libraryOf = cached<Entity, readonly Entity[]>([], (linker, file) => {
  const [owner] = linker.publishers(file.unit, Directive.Part, file.unit.path);
  const main = (owner !== undefined && linker.file(owner)) || file;
  return [main, ...directivesIn(linker, main, Directive.Part).map(({ target }) => target)];
});

function reachFrom(linker: Linker, starts: readonly { target: Entity; filter: string[] }[]): Reach {
  const reach = new Map<string, Way[]>();
  const waiting = starts.map(({ target, filter }): [Entity, Way] => [target, [filter]]);
  for (const [file, way] of waiting) {
    const known = reach.get(file.unit.path) ?? [];
    if (known.length >= MAX_WAYS || known.some((other) => other.flat().length === 0)) continue;
    for (const part of libraryOf(linker, file)) append(reach, part.unit.path, way);
    for (const { target, filter } of directivesIn(linker, file, Directive.Export))
      waiting.push([target, [...way, filter]]);
  }
  return reach;
}

export const exportedBy = cached<Entity, Reach>(new Map(), (linker, file) =>
  reachFrom(linker, [{ target: file, filter: [] }]),
);
export const importedBy = cached<Entity, Reach>(new Map(), (linker, file) =>
  reachFrom(linker, directivesIn(linker, libraryOf(linker, file)[0]!, Directive.Import)),
);

/** The top-level declarations of a name that are within reach. */
export function reached(linker: Linker, file: Entity, reach: Reach, name: string): readonly Entity[] {
  const admits = (filter: readonly string[]): boolean =>
    !filter.includes(`hide ${name}`) &&
    (filter.includes(`show ${name}`) || !filter.some((entry) => entry.startsWith('show ')));
  const isReached = (path: string): boolean => reach.get(path)?.some((way) => way.every(admits)) ?? false;
  return name.startsWith('_') ? [] : linker.published(file.unit, '', name, isReached);
}
