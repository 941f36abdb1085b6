import { configAt, objectIn } from '../../../../languages/javascript/link/config-files.ts';
import { cached } from '../../../../linker/linker.ts';
import type { Library, Model } from '../../../model.ts';
import { isPartOf } from '../../../reading/origins.ts';

const DEPENDENCY_LISTS = ['dependencies', 'devDependencies', 'peerDependencies'];

const allDependencies = cached<string, readonly string[]>([], (linker, manifestName) => {
  const manifests = linker.paths.named(manifestName).map((path) => configAt(linker, path));
  const lists = manifests.flatMap((manifest) => DEPENDENCY_LISTS.map((list) => objectIn(manifest?.[list]) ?? {}));
  return [...new Set(lists.flatMap((list) => Object.keys(list)))];
});

const dependsOn = cached<readonly Library[], boolean>(false, (linker, libraries) =>
  allDependencies(linker, 'package.json').some((name) => isPartOf(name, libraries)),
);

/** For a library whose objects are handed around: its model applies wherever some package of the project depends on it. */
export function inProjectsWith(libraries: readonly Library[]): Pick<Model, 'libraries' | 'appliesIn'> {
  return { libraries, appliesIn: ({ place }) => dependsOn(place.linker, libraries) };
}
