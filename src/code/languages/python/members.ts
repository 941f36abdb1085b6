/** Declaring what a module or a class binds, by a definition, an assignment or an import. */
import { append } from '../../../base/collections.ts';
import { type Declaration, Flag } from '../../facts/declaration.ts';
import { declared, type Expr, member, moduleAt, named, record, special, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { EXPORT_LIST, PythonFlag, Special, STAR } from './conventions.ts';
import type { Frame } from './frame.ts';
import { stringValue } from './strings.ts';
import type { Node } from './syntax/node.ts';

const CONSTANT_NAME = /^_*[A-Z][A-Z\d_]*$/;
const LISTS = new Set(['list', 'tuple', 'binary', 'parentheses']);

type Details = Pick<Declaration, 'kind'> & Partial<Declaration>;

/** Declares something in a frame, without binding its name. */
function addMember(frame: Frame, { text: name, line }: Node, span: Node, details: Details): number {
  const { facts, owner: parent } = frame;
  const index = facts.declare({ name, parent, line, startLine: span.line, endLine: span.endLine, ...details });
  if (frame.kind === 'module' && !name.startsWith('_')) facts.at(index).flags |= Flag.Exported;
  append(frame.members, name, index);
  return index;
}

function replace(frame: Frame, name: string): void {
  for (const index of frame.members.get(name) ?? []) {
    const earlier = frame.facts.at(index);
    if ((earlier.flags & Flag.Forward) === 0) earlier.flags |= PythonFlag.Replaced;
  }
}

/** Declares a function, a class, a type or an import. Its name is bound later, since its heading sees the old one. */
export function define(frame: Frame, name: Node, statement: Node, details: Details): number {
  if (statement.isTopLevel) replace(frame, name.text);
  return addMember(frame, name, statement, details);
}

function kindOf(frame: Frame, name: string): 'field' | 'constant' | 'variable' {
  const isConstant =
    CONSTANT_NAME.test(name) && (frame.kind !== 'class' || frame.facts.at(frame.owner).kind === 'enum');
  return isConstant ? 'constant' : frame.kind === 'class' ? 'field' : 'variable';
}

/**
 * Records one value of a variable of a module or a class, and returns what the name then stands for. The first
 * assignment is the symbol. Each later one is a hidden namesake, so code elsewhere sees any of their values.
 * A loop's variable and the like have no `statement`, and are no symbols.
 */
export function addVariable(frame: Frame, nameNode: Node, type: Expr, statement?: Node): Expr {
  const { facts } = frame;
  const name = nameNode.text;
  const earlier = frame.members.get(name);
  const replacesImport = statement?.isTopLevel && earlier?.every((index) => facts.at(index).kind === 'alias');
  if (replacesImport) replace(frame, name);
  const isTaken = !replacesImport && earlier?.some((index) => (facts.at(index).flags & Flag.Hidden) === 0);
  const isHidden = !statement || isTaken;
  if (earlier && isHidden && type === UNKNOWN) return declared(earlier[0]!);

  const isMade = frame.kind === 'module' && type.op === 'call' && !isHidden;
  const mayInherit = !earlier && facts.at(frame.owner).bases.length > 0 && type.op !== 'builtin';
  const inherited = mayInherit && special(Special.Inherited, [named(name, UNKNOWN)], frame.owner);
  const flags = (isHidden ? Flag.Hidden : 0) | (isMade ? PythonFlag.Made : 0);
  const held = inherited ? written(special(Special.FirstKnown, [type, inherited]), type) : type;
  return declared(addMember(frame, nameNode, statement ?? nameNode, { kind: kindOf(frame, name), flags, type: held }));
}

function bindImport(frame: Frame, statement: Node, item: Node, origin: string, type: Expr): void {
  const name = item.children[1]!;
  if (name.type !== 'name') return;
  frame.file.origins.set(name.text, origin);
  const home = frame.isGlobal(name.text) ? frame.module : frame;
  if (home.kind === 'function') return frame.bind(name.text, type);
  if (statement.isTopLevel) replace(home, name.text);
  const alias = addMember(home, name, item, { kind: 'alias', type });
  if (home === frame) frame.bind(name.text, declared(alias));
}

function importModule({ facts }: Frame, line: number, path: string): Expr {
  const module = moduleAt(path);
  facts.import(line, module);
  facts.requires(path);
  return module;
}

export function readImport(frame: Frame, node: Node): void {
  for (const item of node.children) {
    const path = item.children[0]!.text;
    if (path !== '') importModule(frame, item.line, path);
    const bound = item.mark === 'as' ? path : item.children[1]!.text;
    bindImport(frame, node, item, bound, moduleAt(bound));
  }
}

export function readFromImport(frame: Frame, node: Node): void {
  const [source, ...items] = node.children;
  if (!source?.text) return;
  const module = importModule(frame, node.line, source.text);
  for (const item of items) {
    if (item.type === '*') {
      frame.file.hasStarImport = true;
      const span = { startLine: node.line, endLine: node.endLine };
      frame.facts.declare({ name: STAR, kind: 'alias', parent: 0, type: module, ...span });
      continue;
    }
    const target = member(module, item.children[0]!.text);
    frame.facts.import(item.line, target);
    bindImport(frame, node, item, `${source.text}.${target.text}`, target);
  }
}

function listedNames(node: Node): string[] {
  return LISTS.has(node.type) ? node.children.flatMap(listedNames) : [stringValue(node) ?? STAR];
}

/** Reads what is assigned or added to `__all__`. */
export function readExportList({ kind, facts }: Frame, names: Node): void {
  if (kind !== 'module') return;
  const type = record(listedNames(names).map((name) => named(name, UNKNOWN)));
  const span = { startLine: names.line, endLine: names.endLine };
  facts.declare({ name: EXPORT_LIST, kind: 'constant', parent: 0, flags: Flag.Hidden, type, ...span });
}
