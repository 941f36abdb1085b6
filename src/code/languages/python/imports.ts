import { Flag } from '../../facts/declaration.ts';
import { declared, type Expr, member, moduleAt, named, record, UNKNOWN } from '../../facts/expr.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { importedName } from './bound-names.ts';
import type { Frame } from './frame.ts';
import { stringValue } from './strings.ts';
import { EXPORT_LIST, STAR } from './markers.ts';
import { define } from './members.ts';

function bindImport(frame: Frame, item: SyntaxNode, origin: string, type: Expr): void {
  const name = importedName(item);
  frame.file.origins.set(name, origin);
  const home = frame.isGlobal(name) ? frame.module : frame;
  if (home.kind === 'function') return frame.bind(name, type);
  const alias = define(home, { name, kind: 'alias', type, ...spanOf(item) }, item.parent!);
  if (home === frame) frame.bind(name, declared(alias));
}

export function readImport(frame: Frame, node: SyntaxNode): void {
  for (const item of node.fields('name')) {
    const path = (item.field('name') ?? item).text;
    frame.facts.import(item.line, moduleAt(path));
    frame.facts.requires(path);
    const bound = item.type === 'aliased_import' ? path : importedName(item);
    bindImport(frame, item, bound, moduleAt(bound));
  }
}

export function readFromImport(frame: Frame, node: SyntaxNode): void {
  const { facts } = frame;
  const source = node.field('module_name')?.text;
  if (source === undefined) return;
  const module = moduleAt(source);
  facts.import(node.line, module);
  facts.requires(source);
  if (node.child('wildcard_import')) {
    frame.file.hasStarImport = true;
    facts.declare({ name: STAR, kind: 'alias', parent: 0, type: module, ...spanOf(node) });
  }
  for (const item of node.fields('name')) {
    const { text } = item.field('name') ?? item;
    const target = member(module, text);
    facts.import(item.line, target);
    bindImport(frame, item, `${source}.${text}`, target);
  }
}

function listedNames(node: SyntaxNode): string[] {
  const isList = ['list', 'tuple', 'expression_list', 'binary_operator', 'parenthesized_expression'].includes(
    node.type,
  );
  return isList ? node.children.flatMap(listedNames) : [stringValue(node) ?? STAR];
}

/** Reads what is assigned or added to `__all__`. */
export function readExportList(frame: Frame, names: SyntaxNode): void {
  if (frame.kind !== 'module') return;
  const type = record(listedNames(names).map((name) => named(name, UNKNOWN)));
  frame.facts.declare({ name: EXPORT_LIST, kind: 'constant', parent: 0, flags: Flag.Hidden, type, ...spanOf(names) });
}

/** The dotted name, as imported, of `name` or `name.attribute`. A name that nothing binds is in `builtins`. */
function originOf(frame: Frame, node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'attribute') {
    const object = originOf(frame, node.children[0]);
    return object && `${object}.${node.children[1]?.text}`;
  }
  if (node?.type !== 'identifier') return undefined;
  const { text } = node;
  const value = frame.lookup(text);

  if (value && !holdsImport(frame, value)) return undefined;
  return frame.file.origins.get(text) ?? (frame.module.names.own.has(text) ? undefined : `builtins.${text}`);
}

/** Whether a name holds what an import statement gave it, perhaps in one branch of several. */
export function holdsImport(frame: Frame, { op, at, operands }: Expr): boolean {
  if (op === 'declared') return frame.facts.at(at).kind === 'alias';
  if (op === 'union') return operands.some((option) => holdsImport(frame, option));
  return op === 'module' || (op === 'member' && operands[0]!.op === 'module');
}

const STANDARD_NAME =
  /^(?:builtins|typing|typing_extensions|collections\.abc|abc|enum|functools|contextlib|dataclasses)\.(\w+)$/;

/** The simple name of something from the built-ins, `typing` or a like module, however it was imported. */
export function standardNameOf(frame: Frame, node: SyntaxNode | undefined): string | undefined {
  return STANDARD_NAME.exec(originOf(frame, node) ?? '')?.[1];
}
