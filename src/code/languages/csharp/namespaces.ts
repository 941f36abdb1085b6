import { preferring } from '../../../base/collections.ts';
import { qualify } from '../../facts/declaration.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { nearestTo } from '../frame/nearest.ts';
import { namespacesUpFrom } from '../frame/rules.ts';
import { CSharpFlag, Published, splitArity, Using } from './conventions.ts';
import { folderImports, folderNamespace, projectOf, projectUsings } from './projects.ts';

/** One step of the search for a name: a namespace, and what the directives written in it import. */
export interface NamespaceLevel {
  namespace: string;
  /** The block or file whose directives apply at this step. */
  block: Entity | undefined;
  imported: readonly string[];
}

/** The block or the file that a declaration is in. */
export function blockOf(entity: Entity): Entity {
  return entity.kind === 'namespace' || entity.kind === 'file' ? entity : blockOf(entity.parent!);
}

export function namespaceOf(linker: Linker, entity: Entity): string {
  const block = blockOf(entity);
  return block.has(CSharpFlag.NamedByFolder) ? folderNamespace(linker, block.unit.path) : block.declaration.type.text;
}

export function isNamespace(linker: Linker, from: Unit, fullName: string): boolean {
  return linker.publishers(from, Published.Namespaces, fullName).length > 0;
}

/** The directives with this name in a block. A file also has the global ones of its project. */
export function directivesIn(linker: Linker, block: Entity, name: string): readonly Entity[] {
  const own = linker.declaredIn(block, name).filter(({ kind }) => kind === 'alias');
  if (block.kind !== 'file') return own;
  const isInProject = (path: string): boolean => projectOf(linker, path) === projectOf(linker, block.unit.path);
  const shared = folderImports(linker, block.unit.path).flatMap((file) => linker.declaredIn(file, name));
  return [...own, ...shared, ...linker.published(block.unit, Published.GlobalUsings, name, isInProject)];
}

function importedBy(linker: Linker, block: Entity): string[] {
  const { unit } = block;
  const written = directivesIn(linker, block, Using.Namespace).map(({ declaration }) => declaration.type.text);
  if (block.kind === 'file') return [...written, ...projectUsings(linker, projectOf(linker, unit.path))];
  // Inside a namespace, a directive may name another relative to it.
  const prefixes = namespacesUpFrom(namespaceOf(linker, block), '.');
  return written.flatMap((name) => prefixes.map((prefix) => qualify(prefix, name)));
}

/** Where names are looked for from a block, nearest first. */
export const levelsOf = cached([], (linker, innermost: Entity): NamespaceLevel[] => {
  const blocks: Entity[] = [];
  for (let block: Entity | undefined = innermost; block; block = block.parent) blocks.push(block);
  return namespacesUpFrom(namespaceOf(linker, innermost), '.').map((namespace) => {
    const block = blocks.find((candidate) => namespaceOf(linker, candidate) === namespace);
    return { namespace, block, imported: block ? importedBy(linker, block) : [] };
  });
});

/** All the parts of a type, in an order that is the same from each. */
export function partsOfType(linker: Linker, type: Entity): readonly Entity[] {
  if (!type.has(CSharpFlag.Partial)) return [type];
  const parent = type.parent!;
  const namesakes = parent.isType
    ? partsOfType(linker, parent).flatMap((part) => linker.declaredIn(part, type.name))
    : linker.published(type.unit, Published.Types, type.name);
  const project = projectOf(linker, type.unit.path);
  return namesakes.filter(
    (other) =>
      other.has(CSharpFlag.Partial) &&
      other.declaration.typeParameters.length === type.declaration.typeParameters.length &&
      namespaceOf(linker, other) === namespaceOf(linker, type) &&
      projectOf(linker, other.unit.path) === project,
  );
}

/** The first part of a type stands for the whole. */
export function wholeType(linker: Linker, part: Entity): Entity {
  return partsOfType(linker, part)[0] ?? part;
}

/** The type that `text`, which bears its arity, names in one of these namespaces. */
export function typeIn(linker: Linker, from: Unit, namespaces: readonly string[], text: string): Entity | undefined {
  const { name, arity } = splitArity(text);
  const types = linker
    .published(from, Published.Types, name)
    .filter(
      (type) => type.declaration.typeParameters.length === arity && namespaces.includes(namespaceOf(linker, type)),
    );
  const own = preferring(types, ({ unit }) => projectOf(linker, unit.path) === projectOf(linker, from.path));
  const [type] = nearestTo(from.path, own);
  return type && wholeType(linker, type);
}
