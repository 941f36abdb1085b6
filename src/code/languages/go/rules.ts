import { firstDefined, preferring } from '../../../base/collections.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import type { Callee, CallSite } from '../../linker/callees.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import { cachedByName, type Linker } from '../../linker/linker.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import { fileNameOf, folderOf } from '../../linker/project-paths.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import {
  entitiesOf,
  EXTERNAL,
  namespaceValue,
  optionsOf,
  symbols,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { fileAt } from '../frame/rules.ts';
import { builtins } from './builtins.ts';
import { linkChannels } from './channels.ts';
import { Import, importableNamespace, OPTIONAL_BUILD, packageMarker, Special } from './conventions.ts';
import { linkFunctionTables } from './function-tables.ts';
import { implementedBy } from './interfaces.ts';
import { linkLibraryInterfaces } from './library-interfaces.ts';
import { folderOfImport } from './modules.ts';

/** A package from outside the project is a namespace named by its import path, which never ends in a slash. */
const isProjectPackage = (namespace: string): boolean => namespace.endsWith('/');

function importedPackage(linker: Linker, path: string, from: Unit): Value {
  const folder = folderOfImport(linker, folderOf(from.path), path);
  return namespaceValue(folder === undefined ? path : importableNamespace(folder));
}

/** Any build's variant of a function may run. Variants of a value may differ in type, so the usual build's decides. */
function declaredInPackage(linker: Linker, namespace: string, name: string, from: Unit): Value | undefined {
  const variants = linker.published(from, namespace, name).filter(({ kind }) => kind !== 'extension');
  const usual = preferring(variants, (variant) => variant.isFunction || !variant.parent!.has(OPTIONAL_BUILD));
  return found(linker, usual, Space.Any);
}

function packageMember(linker: Linker, namespace: string, { name, scope }: NameUse): Value | undefined {
  if (isProjectPackage(namespace)) return declaredInPackage(linker, namespace, name, scope.unit);
  return builtinNamed(linker, scope.unit, `${namespace}.${name}`);
}

/** The project's packages that a file imports under this pseudo-name. */
function packagesImportedAs(linker: Linker, file: Entity, alias: string): string[] {
  return linker.declaredIn(file, alias).flatMap(({ declaration }) => {
    const imported = evaluate(linker, declaration.type, file.unit);
    return imported.kind === 'namespace' && isProjectPackage(imported.name) ? [imported.name] : [];
  });
}

/** A name that a dot import brings in, or that of a package which is called unlike its folder. */
function importedName(linker: Linker, file: Entity, name: string): Value | undefined {
  const dotted = packagesImportedAs(linker, file, Import.Dot);
  const value = firstDefined(dotted, (namespace) => declaredInPackage(linker, namespace, name, file.unit));
  if (value) return value;
  const namespace = packagesImportedAs(linker, file, Import.Unnamed).find(
    (candidate) => linker.publishers(file.unit, candidate, packageMarker(name)).length > 0,
  );
  return namespace === undefined ? undefined : namespaceValue(namespace);
}

/** Of the variants for different builds, a file that declares one means its own. */
const nameInFile = cachedByName(UNKNOWN_VALUE, (linker, file: Entity, name): Value => {
  const own = linker.declaredIn(file, name);
  const declared = own.filter(({ kind }) => kind !== 'alias');
  return (
    found(linker, declared, Space.Any) ??
    declaredInPackage(linker, file.declaration.namespace!, name, file.unit) ??
    importedName(linker, file, name) ??
    found(linker, own, Space.Any) ??
    builtinNamed(linker, file.unit, name)
  );
});

/** A package is no symbol, so an import of it leads to the file that is named after it, or else to its first. */
function mainFileOf(linker: Linker, imported: Value): Value {
  if (imported.kind !== 'namespace' || !isProjectPackage(imported.name)) return EXTERNAL;
  const folder = imported.name.slice(0, -1);
  const paths = linker.paths.filesIn(folder).filter((path) => path.endsWith('.go') && !path.endsWith('_test.go'));
  return fileAt(linker, preferring(paths, (path) => fileNameOf(path) === `${fileNameOf(folder)}.go`)[0]);
}

function special(linker: Linker, { text, operands, position }: Expr, unit: Unit): Value {
  const subject = valueOf(linker, operands[0]!, unit);
  if (text === Special.MainFile) return mainFileOf(linker, subject);
  if (text === Special.Field) {
    const members = subject.kind === 'instance' ? linker.childrenOf(subject.type) : [];
    const field = members.filter(({ kind }) => kind === 'field')[position];
    return field ? symbols([field]) : UNKNOWN_VALUE;
  }
  if (text === Special.Constraint) {
    const type = entitiesOf(subject)[0];
    const constraint = type?.declaration.typeParameters[position];
    return type && constraint ? valueOf(linker, constraint, type.unit) : UNKNOWN_VALUE;
  }
  if (subject.kind === 'external') return EXTERNAL;
  return unionOf(optionsOf(subject).flatMap((option) => (option.kind === 'tuple' && option.items[position]) || []));
}

/** A type's methods may lie in any file of its package. */
function partsOf(linker: Linker, type: Entity): readonly Entity[] {
  const { namespace } = type.declaration;
  if (namespace === undefined) return [type];
  return [type, ...linker.published(type.unit, namespace, type.name).filter(({ kind }) => kind === 'extension')];
}

/** A call of a package's variable ends at the variable, since any function may be assigned to it. */
function callees(linker: Linker, targets: readonly Callee[], { expr, unit }: CallSite): readonly Callee[] {
  const callee = expr.operands[0]!;
  if (callee.op !== 'name' && callee.op !== 'member') return targets;
  const variables = entitiesOf(evaluate(linker, callee, unit)).filter(({ kind }) => kind === 'variable');
  return variables.length > 0 ? variables.map((variable) => ({ ...targets[0], variable })) : targets;
}

export const rules: LinkRules = {
  builtins,
  module: importedPackage,
  name: (linker, { name, scope }) => nameInFile(linker, scope, name),
  namespaceMember: packageMember,
  special,
  partsOf,
  linearisation: 'breadth-first',
  explicitReceiver: true,
  callees,
  overridden: implementedBy,
  linkHops(file) {
    linkChannels(file);
    linkFunctionTables(file);
    linkLibraryInterfaces(file);
  },
};
