import { firstDefined, NONE, preferring } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { evaluate } from '../../linker/evaluate.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import { folderOf } from '../../linker/project-paths.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import {
  entitiesOf,
  external,
  namespaceValue,
  symbols,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { cachedBySpace } from '../frame/rules.ts';
import { crateNamed } from './cargo.ts';
import { Pseudo, Published, RustFlag, RustSpace } from './conventions.ts';
import { crateRootOf, isModule, isWithin, moduleAround, modulesUpFrom, reachOfMacro } from './module-tree.ts';

const STANDARD_CRATES = new Set(['std', 'core', 'alloc']);
const PRIMITIVE_TYPE = /^(?:[iu](?:8|16|32|64|128|size)|f32|f64|bool|char|str)$/;

export function fits(entity: Entity, space: Space): boolean {
  const { kind } = entity;
  if (space === RustSpace.Macro || kind === 'macro') return space === RustSpace.Macro && kind === 'macro';
  if (space === RustSpace.Field || kind === 'field') return space === RustSpace.Field && kind === 'field';
  if (space === RustSpace.Type) return entity.isType || isModule(entity);
  return !isModule(entity) && kind !== 'interface';
}

const isUsual = (entity: Entity): boolean => !entity.has(RustFlag.Fallback);
const isImport = (entity: Entity): boolean => entity.kind === 'alias' && !entity.has(RustFlag.Module);

/** An item hides the imports of its name, which spares following them: `use spawn::spawn` starts at the module. */
function among(linker: Linker, entities: readonly Entity[], space: Space): Value | undefined {
  if (entities.length < 2) return found(linker, entities, space);
  const named = entities.filter(({ kind }) => kind !== 'extension');
  const usual = preferring(named, isUsual);
  const items = space === Space.Any ? NONE : usual.filter((entity) => !isImport(entity));
  return found(linker, items, space) ?? found(linker, usual, space) ?? found(linker, entities, space);
}

/** The modules and enums that a glob imports from. */
const sourcesOfGlob = cached(NONE, (linker, glob: Entity): readonly Entity[] =>
  entitiesOf(evaluate(linker, glob.declaration.type, glob.unit)),
);

/** Globs often form cycles, so they are walked here, without recursion through the memo. */
function throughGlobs(linker: Linker, importer: Entity, name: string, space: Space): Value | undefined {
  const globs = linker.declaredIn(importer, Pseudo.Glob);
  if (globs.length === 0) return undefined;
  const visited = new Set([importer]);
  const search = (imports: readonly Entity[]): Value | undefined =>
    searchAll(imports.filter(isUsual)) ?? searchAll(imports.filter((glob) => !isUsual(glob)));
  const searchAll = (imports: readonly Entity[]): Value | undefined => {
    const values = imports.flatMap((glob) =>
      sourcesOfGlob(linker, glob).flatMap((source) => searchIn(source, glob) ?? []),
    );
    return values.length > 0 ? unionOf(values) : undefined;
  };
  const searchIn = (source: Entity, glob: Entity): Value | undefined => {
    if (visited.has(source)) return undefined;
    visited.add(source);
    const visible = (wanted: string): Entity[] =>
      linker
        .declaredIn(source, wanted)
        .filter((entity) => entity.has(Flag.Exported) || !isModule(source) || isWithin(linker, glob, source));
    return among(linker, visible(name), space) ?? search(visible(Pseudo.Glob));
  };
  return search(globs);
}

function macrosOfCrate(linker: Linker, root: Entity, name: string): readonly Entity[] {
  return linker.published(root.unit, Published.Macros, name).filter((macro) => crateRootOf(linker, macro) === root);
}

/** `#[macro_export]` puts a macro at the root of its crate, wherever it is written. */
function exportedMacro(linker: Linker, root: Entity, name: string): Value | undefined {
  const exported = macrosOfCrate(linker, root, name).filter((macro) => macro.has(Flag.Exported));
  return among(linker, exported, RustSpace.Macro);
}

/** A macro that is in scope by its place in the text, or through `#[macro_use]`. */
function macroInScope(linker: Linker, module: Entity, name: string): Value | undefined {
  const root = crateRootOf(linker, module);
  const inScope = macrosOfCrate(linker, root, name).filter(
    (macro) =>
      isModule(macro.parent!) && (macro.has(Flag.Exported) || isWithin(linker, module, reachOfMacro(linker, macro))),
  );
  if (inScope.length > 0) return among(linker, inScope, RustSpace.Macro);
  const crates = linker.declaredIn(root, Pseudo.MacroCrate).flatMap((alias) => sourcesOfGlob(linker, alias));
  return firstDefined(crates, (crate) => exportedMacro(linker, crate, name));
}

/** `module::name` */
export const inModule = cachedBySpace(undefined, (linker, module, name, space): Value | undefined => {
  if (name === 'super') return symbols(modulesUpFrom(linker, module).slice(1, 2));
  const own = among(linker, linker.declaredIn(module, name), space);
  if (own && (space !== Space.Any || own.kind !== 'symbols' || !own.entities.every(isModule))) return own;
  // An import of a module's name also takes the function or the macro of that name.
  const mayBeMacro = (space === Space.Any || space === RustSpace.Macro) && module.kind === 'file';
  const values = [
    own,
    throughGlobs(linker, module, name, space),
    mayBeMacro && crateRootOf(linker, module) === module ? exportedMacro(linker, module, name) : undefined,
  ].filter((value) => value !== undefined);
  return values.length > 0 ? unionOf(values) : undefined;
});

/** A crate from outside the project is a namespace that bears its name, as are all of its modules. */
function knownCrate(linker: Linker, name: string, from: Unit): Value | undefined {
  if (STANDARD_CRATES.has(name)) return namespaceValue('std');
  const location = crateNamed(linker, folderOf(from.path), name);
  if (location === undefined) return undefined;
  const root = location === 'outside' ? undefined : linker.file(location.root);
  return root ? symbols([root]) : namespaceValue(name);
}

export function externCrate(linker: Linker, name: string, from: Unit): Value {
  return knownCrate(linker, name, from) ?? namespaceValue(name);
}

const isModuleName = (name: string): boolean => /^[a-z_]/.test(name);

/** The table of built-ins goes by simple names, which other crates share for their own kinds of `Mutex` or `Result`. */
export function inExternCrate(linker: Linker, crate: string, { name, space, scope }: NameUse): Value {
  const isFunctionName = isModuleName(name);
  const mayBeKnown = !isFunctionName || (space !== RustSpace.Type && crate === 'std');
  const known = mayBeKnown ? builtinNamed(linker, scope.unit, name) : undefined;
  if (known?.kind === 'symbols' && entitiesOf(known)[0]!.isFunction === isFunctionName) return known;
  const mayBeModule = isFunctionName && (space === RustSpace.Type || space === Space.Any);
  return mayBeModule ? namespaceValue(crate) : external(`${crate}::${name}`);
}

/** What a name means in a module that neither declares nor imports it by name. */
function beyondImports(linker: Linker, module: Entity, name: string, space: Space): Value {
  const mayBeCrate = (space === RustSpace.Type || space === Space.Any) && isModuleName(name);
  const value =
    (mayBeCrate ? knownCrate(linker, name, module.unit) : undefined) ??
    throughGlobs(linker, module, name, space) ??
    (space === RustSpace.Macro || space === Space.Any ? macroInScope(linker, module, name) : undefined);
  if (value) return value;
  if (!mayBeCrate) return isModuleName(name) ? external(name) : builtinNamed(linker, module.unit, name);
  // In the 2015 edition a `use` starts at the crate's root, and in all of them `extern crate` there counts everywhere.
  const root = crateRootOf(linker, module);
  const atRoot = root === module ? undefined : among(linker, linker.declaredIn(root, name), space);
  return atRoot ?? (PRIMITIVE_TYPE.test(name) ? external(name) : namespaceValue(name));
}

const nameInModule = cachedBySpace(UNKNOWN_VALUE, (linker, module, name, space): Value => {
  return among(linker, linker.declaredIn(module, name), space) ?? beyondImports(linker, module, name, space);
});

export function resolveName(linker: Linker, { name, space, scope }: NameUse): Value {
  let current = scope;
  for (; !isModule(current); current = current.parent!) {
    if (current.isType || current.kind === 'extension') continue;
    const value = among(linker, linker.declaredIn(current, name), space) ?? throughGlobs(linker, current, name, space);
    if (value) return value;
  }
  return nameInModule(linker, current, name, space);
}

/** The first segment of a `use` that binds the same name. */
export function resolveUnimported(linker: Linker, { name, space, scope }: NameUse): Value {
  const module = moduleAround(scope);
  if (module !== scope) return nameInModule(linker, module, name, space);
  const items = linker.declaredIn(module, name).filter((entity) => !isImport(entity));
  return among(linker, items, space) ?? beyondImports(linker, module, name, space);
}
