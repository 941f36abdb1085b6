import { firstDefined } from '../../../base/collections.ts';
import { Space } from '../../facts/expr.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from '../../linker/project-paths.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, instanceValue, symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { FIXTURES } from './conventions.ts';
import { globalOf } from './module-members.ts';

/** Their fixtures reach only the tests in or beside them. Any other file may be a plugin. */
const LOCAL_FILE = /^(?:conftest|test_.*|.*_test)\.py$/;

/** The fixture that pytest passes for a parameter: from the class, the module, each `conftest.py` above, or a plugin. */
export function findFixture(linker: Linker, user: Entity, name: string): Value {
  const { unit } = user;
  if (linker.publishers(unit, FIXTURES, name).length === 0) return UNKNOWN_VALUE;
  // A fixture that asks for its own name gets the one that it overrides.
  const fixtureIn = (value: Value | undefined): Entity | undefined =>
    value && entitiesOf(value).find((entity) => entity !== user && entity.declaration.namespace === FIXTURES);

  const owner = user.parent!;
  const inClass = owner.isType
    ? findMember(linker, instanceValue(owner), { name, space: Space.Value, scope: user })
    : undefined;
  const conftests = foldersUpFrom(folderOf(unit.path)).map((folder) => joinPath(folder, 'conftest.py'));
  const inModule = (path: string): Entity | undefined => {
    const module = linker.file(path);
    return module && fixtureIn(globalOf(linker, module, name));
  };
  const fixture = fixtureIn(inClass) ?? firstDefined([unit.path, ...conftests], inModule);
  if (fixture) return symbols([fixture]);
  const plugins = linker.published(unit, FIXTURES, name, (path) => !LOCAL_FILE.test(fileNameOf(path)));
  return plugins.length === 1 && plugins[0] !== user ? symbols(plugins) : UNKNOWN_VALUE;
}
