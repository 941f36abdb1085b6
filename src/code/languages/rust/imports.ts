import { type Expr, member, moduleAt, name, named, Space, special, UNKNOWN } from '../../facts/expr.ts';
import { fileNameOf, folderOf, joinPath } from '../../linker/project-paths.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { attributesNamed, hasAttribute } from './attributes.ts';
import { amongItems, type Context, inItem, lineOf } from './context.ts';
import { Pseudo, Published, RustFlag, Special, stemOf } from './conventions.ts';
import { declareItem, identifierOf, type Item } from './declare.ts';
import { readItems } from './items.ts';

const OWNS_ITS_FOLDER = new Set(['mod.rs', 'lib.rs', 'main.rs']);
const PATH_KEYWORDS = new Set<string>([Special.Self, Special.Super, Special.Crate]);

function enclosingModules({ facts, owner }: Context): string[] {
  const names: string[] = [];
  for (let index = owner; index !== 0; index = facts.at(index).parent) {
    if (facts.at(index).kind === 'namespace') names.unshift(facts.at(index).name);
  }
  return names;
}

/** The files that `mod name;` may load, in order. Any file may be a crate's root, whose modules lie beside it. */
function moduleFiles(context: Context, { attributes }: Item, moduleName: string): string[] {
  const { path } = context.file;
  const inline = enclosingModules(context);
  const bases = OWNS_ITS_FOLDER.has(fileNameOf(path)) ? [folderOf(path)] : [stemOf(path), folderOf(path)];
  const folders = bases.map((base) => joinPath(base, ...inline));
  const given = attributesNamed(attributes, 'path')[0]?.field('value')?.text.slice(1, -1);
  if (given !== undefined) return (inline.length > 0 ? folders : [folderOf(path)]).map((from) => joinPath(from, given));
  return folders.flatMap((folder) => [joinPath(folder, `${moduleName}.rs`), joinPath(folder, moduleName, 'mod.rs')]);
}

export function declareModule(context: Context, item: Item): void {
  const { node, attributes } = item;
  const [nameNode, body] = [node.field('name'), node.field('body')];
  const flags = hasAttribute(attributes, 'macro_use') ? RustFlag.MacroUse : 0;
  if (body) return readItems(amongItems(inItem(context, declareItem(context, item, 'namespace', { flags }))), body);
  if (!nameNode) return;

  const files = moduleFiles(context, item, identifierOf(nameNode));
  const type = moduleAt(files.join('\n'));
  context.facts.import(lineOf(context, node), type);
  declareItem(context, item, 'alias', { type, flags: flags | RustFlag.Module });
  for (const stem of new Set(files.map(stemOf))) {
    declareItem(context, item, 'alias', { name: `[${stem}]`, type, flags, namespace: Published.ModuleFiles });
  }
}

const externCrate = (crateName: string): Expr => special(Special.ExternCrate, [named(crateName, UNKNOWN)]);

export function declareExternCrate(context: Context, item: Item): void {
  const crateName = item.node.field('name')?.text;
  if (crateName === undefined) return;
  context.facts.requires(crateName);
  const type = crateName === 'self' ? special(Special.Crate) : externCrate(crateName);
  declareItem(context, item, 'alias', { name: item.node.field('alias')?.text ?? crateName, type });
  if (hasAttribute(item.attributes, 'macro_use'))
    declareItem(context, item, 'alias', { name: Pseudo.MacroCrate, type });
}

/** An empty first segment stands for a leading `::`. */
function segmentsOf(path: SyntaxNode | undefined): string[] {
  if (!path) return [];
  if (path.type !== 'scoped_identifier') return [identifierOf(path)];
  const prefix = path.field('path');
  return [...(prefix ? segmentsOf(prefix) : ['']), ...segmentsOf(path.field('name'))];
}

function importedPath({ owner }: Context, segments: readonly string[], boundName: string, lastSpace: Space): Expr {
  const isAbsolute = segments[0] === '';
  const [first = '', ...rest] = isAbsolute ? segments.slice(1) : segments;
  let path = name(first, owner, rest.length > 0 ? Space.Type : lastSpace);
  if (isAbsolute) path = externCrate(first);
  else if (PATH_KEYWORDS.has(first)) path = special(first, [], owner);
  else if (first === boundName) path = special(Special.Unimported, [path]);
  return rest.reduce(
    (prefix, segment, i) => member(prefix, segment, i < rest.length - 1 ? Space.Type : lastSpace),
    path,
  );
}

function declareUseTree(context: Context, item: Item, tree: SyntaxNode | undefined, prefix: readonly string[]): void {
  if (!tree) return;
  if (tree.type === 'use_list') return tree.children.forEach((branch) => declareUseTree(context, item, branch, prefix));
  if (tree.type === 'scoped_use_list') {
    return declareUseTree(context, item, tree.field('list'), [...prefix, ...segmentsOf(tree.field('path'))]);
  }
  const isGlob = tree.type === 'use_wildcard';
  const written = [...prefix, ...segmentsOf(isGlob || tree.type === 'use_as_clause' ? tree.children[0] : tree)];
  const endsInSelf = written.length > 1 && written.at(-1) === 'self';
  const segments = endsInSelf ? written.slice(0, -1) : written;
  const alias = tree.field('alias');
  const boundName = isGlob ? Pseudo.Glob : alias ? identifierOf(alias) : (segments.at(-1) ?? '');
  const type = importedPath(context, segments, boundName, isGlob || endsInSelf ? Space.Type : Space.Any);
  declareItem(context, item, 'alias', { name: boundName, type });
  context.facts.import(lineOf(context, tree), type);
  context.facts.requires(segments.filter(Boolean).join('::'));
}

export function declareUse(context: Context, item: Item): void {
  declareUseTree(context, item, item.node.field('argument'), []);
}
