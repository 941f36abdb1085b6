import { type Expr, member, moduleAt, name, named, Space, special, UNKNOWN } from '../../facts/expr.ts';
import { fileNameOf, folderOf, joinPath, joinWrittenPath } from '../../linker/project-paths.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { attributesNamed, declareItem, hasAttribute } from './attributes.ts';
import {
  FOLDER_OWNERS,
  PATH_KEYWORDS,
  Pseudo,
  Published,
  type Rust,
  RustFlag,
  Special,
  stemOf,
} from './conventions.ts';

/** The files that `mod name;` may load, in order. Any file may be a crate's root, whose modules lie beside it. */
function moduleFiles(node: SyntaxNode, { facts, owner, source: { path } }: Place<Rust>, moduleName: string): string[] {
  const inline: string[] = [];
  for (let index = owner; index !== 0; index = facts.at(index).parent)
    if (facts.at(index).kind === 'namespace') inline.unshift(facts.at(index).name);
  const bases = FOLDER_OWNERS.includes(fileNameOf(path)) ? [folderOf(path)] : [stemOf(path), folderOf(path)];
  const folders = bases.map((base) => joinPath(base, ...inline));
  const given = /"(.*)"/.exec(attributesNamed(node, 'path')[0]?.text ?? '')?.[1];
  if (given) return (inline.length > 0 ? folders : [folderOf(path)]).map((from) => joinWrittenPath(from, given));
  return folders.flatMap((folder) => [joinPath(folder, `${moduleName}.rs`), joinPath(folder, moduleName, 'mod.rs')]);
}

function declareModule(node: SyntaxNode, place: Place<Rust>): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  const flags = hasAttribute(node, 'macro_use') ? RustFlag.MacroUse : 0;
  const inner = body && declareItem(node, place, 'namespace', { flags });
  if (inner || !nameNode) return inner?.withState({ itemScope: inner.owner }).readMembers(body);

  const files = moduleFiles(node, place, place.nameOf(nameNode));
  const type = moduleAt(files.join('\n'));
  place.facts.import(node.line, type);
  declareItem(node, place, 'alias', { type, flags: flags | RustFlag.Module });
  for (const stem of new Set(files.map(stemOf)))
    declareItem(node, place, 'alias', { name: `[${stem}]`, type, flags, namespace: Published.ModuleFiles });
}

const externCrate = (crateName: string): Expr => special(Special.ExternCrate, [named(crateName, UNKNOWN)]);

/** An empty first segment stands for a leading `::`. */
function segmentsOf(path: SyntaxNode | undefined, place: Place<Rust>): string[] {
  if (path?.type !== 'scoped_identifier') return path ? [place.nameOf(path)] : [];
  const prefix = path.field('path');
  return [...(prefix ? segmentsOf(prefix, place) : ['']), ...segmentsOf(path.field('name'), place)];
}

function importedPath(segments: readonly string[], owner: number, boundName: string, lastSpace: Space): Expr {
  const isAbsolute = segments[0] === '';
  const [first = '', ...rest] = isAbsolute ? segments.slice(1) : segments;
  let path = name(first, owner, rest.length > 0 ? Space.Type : lastSpace);
  if (isAbsolute) path = externCrate(first);
  else if (PATH_KEYWORDS.has(first)) path = special(first, [], owner);
  else if (first === boundName) path = special(Special.Unimported, [path]);
  return rest.reduce((prefix, text, i) => member(prefix, text, i < rest.length - 1 ? Space.Type : lastSpace), path);
}

function declareUse(node: SyntaxNode, place: Place<Rust>, tree: SyntaxNode | undefined, prefix: string[]): void {
  if (!tree) return;
  if (tree.type === 'use_list') return tree.children.forEach((branch) => declareUse(node, place, branch, prefix));
  if (tree.type === 'scoped_use_list')
    return declareUse(node, place, tree.field('list'), [...prefix, ...segmentsOf(tree.field('path'), place)]);
  const [isGlob, alias] = [tree.type === 'use_wildcard', tree.field('alias')];
  const written = [...prefix, ...segmentsOf(isGlob || alias ? tree.children[0] : tree, place)];
  const endsInSelf = written.length > 1 && written.at(-1) === 'self';
  const segments = endsInSelf ? written.slice(0, -1) : written;
  const boundName = isGlob ? Pseudo.Glob : alias ? place.nameOf(alias) : (segments.at(-1) ?? '');
  const type = importedPath(segments, place.owner, boundName, isGlob || endsInSelf ? Space.Type : Space.Any);
  declareItem(node, place, 'alias', { name: boundName, type });
  place.facts.import(tree.line, type);
  place.facts.requires(segments.filter(Boolean).join('::'));
}

export const IMPORTS: Table<Rust> = {
  mod_item: declareModule,
  use_declaration: (node, place) => declareUse(node, place, node.field('argument'), []),
  extern_crate_declaration(node, place) {
    const crateName = node.field('name')?.text;
    if (crateName === undefined) return;
    place.facts.requires(crateName);
    const type = crateName === 'self' ? special(Special.Crate) : externCrate(crateName);
    declareItem(node, place, 'alias', { name: node.field('alias')?.text ?? crateName, type });
    if (hasAttribute(node, 'macro_use')) declareItem(node, place, 'alias', { name: Pseudo.MacroCrate, type });
  },
};
