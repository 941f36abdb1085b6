import { builtin, element, type Expr, index, makeExpr, tuple, union } from '../../facts/expr.ts';
import { keyed, listed } from '../../facts/forms.ts';
import type { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readExpression } from './expressions.ts';
import type { Frame } from './frame.ts';
import { narrow } from './narrowing.ts';
import { textOf } from './strings.ts';

export const NUMBER: Expr = builtin('int');
export const BOOLEAN: Expr = builtin('bool');

/** A tuple longer than this is a list in all but name. */
export const MAX_TUPLE = 8;
const MAX_DATA_DEPTH = 4;

export function isNumber({ op, text }: Expr): boolean {
  return op === 'builtin' && text === NUMBER.text;
}

function isPlainData(value: Expr, depth = 0): boolean {
  if (value.op !== 'builtin' && value.op !== 'tuple' && value.op !== 'union') return value.op === 'unknown';
  return depth < MAX_DATA_DEPTH && value.operands.every((operand) => isPlainData(operand, depth + 1));
}

function withoutForms({ op, operands, text }: Expr): Expr {
  return makeExpr(op, operands.map(withoutForms), text);
}

/** Any of a collection's items. In a table of plain data, one row stands for the rest. */
function itemType(items: readonly Expr[]): Expr {
  const sample = items.find((item) => item.op !== 'unknown' && isPlainData(item));
  return union(items.flatMap((item) => (item === sample ? withoutForms(item) : isPlainData(item) ? [] : item)));
}

function readItems(frame: Frame, node: SyntaxNode): Expr[] {
  return node.children.map((item) =>
    item.type === 'list_splat' ? element(readExpression(frame, item.children[0])) : readExpression(frame, item),
  );
}

export function readSequence(frame: Frame, node: SyntaxNode): Expr {
  const items = readItems(frame, node);
  if (node.type === 'list' || node.type === 'set') return listed(builtin(node.type, [itemType(items)]), items);
  const hasPositions = items.length > 0 && items.length <= MAX_TUPLE && !node.child('list_splat');
  return hasPositions ? tuple(items) : listed(builtin('tuple', [itemType(items)]), items);
}

export function readDictionary(frame: Frame, node: SyntaxNode): Expr {
  const keys: Expr[] = [];
  const values: Expr[] = [];
  const entries: [string, Expr][] = [];
  for (const entry of node.children) {
    const first = readExpression(frame, entry.children[0]);
    if (entry.type === 'pair') keys.push(first);
    values.push(entry.type === 'pair' ? readExpression(frame, entry.children[1]) : index(first));
    const key = entry.type === 'pair' ? textOf(first) : undefined;
    if (key !== undefined) entries.push([key, values.at(-1)!]);
  }
  return keyed(builtin('dict', [itemType(keys), itemType(values)]), entries);
}

/** A comprehension's targets are local to it, even in a module or a class. */
function bindTargets(scope: Scope, target: SyntaxNode | undefined, value: Expr): void {
  if (target?.type === 'identifier') scope.bind(target.text, value);
  else target?.children.forEach((item, position) => bindTargets(scope, item, index(value, position)));
}

export function readComprehension(frame: Frame, node: SyntaxNode, collection: string): Expr {
  const [body, ...clauses] = node.children;
  const firstSource = readExpression(frame, clauses[0]?.field('right'));
  const scope = frame.innerScope();
  return frame.within(scope, () => {
    for (const clause of clauses) {
      if (clause.type === 'for_in_clause') {
        const source = clause === clauses[0] ? firstSource : readExpression(frame, clause.field('right'));
        bindTargets(scope, clause.field('left'), element(source));
      } else {
        readExpression(frame, clause);
        narrow(frame, scope, clause.children[0], true);
      }
    }
    const parts = body?.type === 'pair' ? body.children : [body];
    return builtin(
      collection,
      parts.map((part) => readExpression(frame, part)),
    );
  });
}
