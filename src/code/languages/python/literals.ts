import { builtin, element, type Expr, index, makeExpr, tuple, union, UNKNOWN } from '../../facts/expr.ts';
import { joined, keyed, listed, MAX_ITEMS } from '../../facts/forms.ts';
import type { Scope } from '../frame/scope.ts';
import type { Frame } from './frame.ts';
import { narrow } from './narrowing.ts';
import { textOf } from './strings.ts';
import { type Node, parsed } from './syntax/node.ts';

export const NUMBER: Expr = builtin('int');

/** A tuple longer than this is a list in all but name. */
export const MAX_TUPLE = 8;
const MAX_DATA_DEPTH = 4;

export function isNumber({ op, text }: Expr): boolean {
  return op === 'builtin' && text === NUMBER.text;
}

/** `left + right`, of the given type. Unless a number is among them, they may be texts or lists. */
export function sumOf(type: Expr, left: Expr, right: Expr): Expr {
  const isArithmetic = isNumber(left) || isNumber(right);
  return isArithmetic || (left === UNKNOWN && right === UNKNOWN) ? type : joined(type, [left, right]);
}

function isPlainData(value: Expr, depth = 0): boolean {
  if (value.op !== 'builtin' && value.op !== 'tuple' && value.op !== 'union') return value.op === 'unknown';
  return depth < MAX_DATA_DEPTH && value.operands.every((operand) => isPlainData(operand, depth + 1));
}

function withoutForms({ op, operands, text }: Expr): Expr {
  return makeExpr(op, operands.map(withoutForms), text);
}

/** What an item calls, if that is a global name or a declaration and is given only plain data. */
function makerOf({ op, operands }: Expr): string | number | undefined {
  const isPlain = (given: Expr, at: number): boolean =>
    at === 0 || isPlainData(given.op === 'named' ? given.operands[0]! : given);
  const callee = op === 'call' && operands.every(isPlain) ? operands[0]! : UNKNOWN;
  return callee.op === 'name' ? callee.text : callee.op === 'declared' ? callee.at : undefined;
}

/** Far down a table, a row that is made like an earlier one tells nothing new of its type. */
function withoutLikeRows(items: readonly Expr[]): Expr[] {
  const makers = new Set<string | number>();
  return items.filter((item, at) => {
    const maker = makerOf(item);
    if (maker === undefined) return true;
    const isKept = at < MAX_ITEMS || !makers.has(maker);
    makers.add(maker);
    return isKept;
  });
}

/** Any of a collection's items. In a table of plain data, one row stands for the rest. */
function itemType(all: readonly Expr[]): Expr {
  const items = all.length > MAX_ITEMS ? withoutLikeRows(all) : all;
  const sample = items.find((item) => item.op !== 'unknown' && isPlainData(item));
  return union(items.flatMap((item) => (item === sample ? withoutForms(item) : isPlainData(item) ? [] : item)));
}

export function readSequence(frame: Frame, { type, children }: Node): Expr {
  const items = children.map((item) => (item.type === '*' ? element(frame.read(item.children[0])) : frame.read(item)));
  const isShortTuple = type === 'tuple' && items.length > 0 && items.length <= MAX_TUPLE;
  const hasPositions = isShortTuple && children.every((item) => item.type !== '*');
  return hasPositions ? tuple(items) : listed(builtin(type, [itemType(items)]), items);
}

export function readDictionary(frame: Frame, node: Node): Expr {
  const keys: Expr[] = [];
  const entries: [string, Expr][] = [];
  const values = node.children.map((item) => {
    const entry = parsed(item);
    if (entry.type !== 'pair') return index(frame.read(entry.type === '**' ? entry.children[0] : entry));
    const [key, value] = frame.readAll(entry.children) as [Expr, Expr];
    const text = textOf(key);
    keys.push(key);
    if (text !== undefined) entries.push([text, value]);
    return value;
  });
  return keyed(builtin('dict', [itemType(keys), itemType(values)]), entries);
}

/** The targets of a comprehension or a lambda are local to it, even in a module or a class. */
export function bindTargets(scope: Scope, target: Node, value: Expr): void {
  if (target.type === 'name') scope.bind(target.text, value);
  else target.children.forEach((item, position) => bindTargets(scope, item, index(value, position)));
}

export function readComprehension(frame: Frame, { children: [body, ...clauses], mark }: Node): Expr {
  const firstSource = frame.read(clauses[0]?.children.at(-1));
  const scope = frame.innerScope();
  return frame.within(scope, () => {
    clauses.forEach(({ type, children }, at) => {
      const source = at === 0 ? firstSource : frame.read(children.at(-1));
      if (type === 'for') bindTargets(scope, children[0]!, element(source));
      else narrow(frame, children[0]!, true, scope);
    });
    return builtin(mark || 'Iterator', frame.readAll(body!.type === 'pair' ? body!.children : [body!]));
  });
}
