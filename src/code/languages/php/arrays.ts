import { type Expr, makeExpr, member, record, Space, tuple, UNKNOWN } from '../../facts/expr.ts';
import { listed, written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { arrayOf } from './doc-types.ts';
import { read } from './expressions.ts';
import { SCALAR, stringValue } from './strings.ts';

/** A longer list is a collection rather than a group of values to take apart. */
const MAX_TUPLE = 6;
const MAX_ENTRIES = 400;

/** The text of an array's key. That of `X::class` is the class's full name, and a constant stands for itself. */
export function keyText({ op, text, operands, form }: Expr): string | undefined {
  if (op === 'member' && operands[0]!.op === 'name') return `${operands[0]!.text}::${text}`;
  return form?.op === 'literal' || form?.op === 'name' ? form.text : undefined;
}

/** An array that a file returns is its content, as in a file of settings. The `position` of each entry is its line. */
function entriesOf({ owner, statements }: Context, node: SyntaxNode, parts: readonly Expr[][]): Expr[] {
  const hasLines = owner === 0 && !statements;
  let position = 0;
  return parts.slice(0, MAX_ENTRIES).flatMap((item, i) => {
    const key = item.length > 1 ? keyText(item[0]!) : String(position++);
    return key === undefined
      ? []
      : makeExpr('named', [item.at(-1) ?? UNKNOWN], key, 0, hasLines ? node.children[i]!.line : 0);
  });
}

export function readArray(context: Context, node: SyntaxNode): Expr {
  const parts = node.children.map((item) => item.children.map((part) => read(context, part)));
  const items = parts.map((item) => item.at(-1) ?? UNKNOWN);
  const type = arrayOf(oneOf(items.map((item) => (item.form && item.text === SCALAR.text ? SCALAR : item))));
  if (parts.some((item) => item.length > 1)) return written(type, record(entriesOf(context, node, parts)));
  const isPlain = !node.children.some((item) => item.child('variadic_unpacking'));
  const [object, method] = node.children.map((item) => item.children[0]);
  const methodName = isPlain && items.length === 2 ? stringValue(method) : undefined;
  const namesReceiver = object?.type === 'variable_name' || object?.type.endsWith('access_expression');
  if (methodName && namesReceiver) {
    const callable = member(items[0]!, methodName, Space.Call);
    context.facts.use(context.owner, node.line, callable);
    return listed(callable, items);
  }
  return isPlain && items.length > 0 && items.length <= MAX_TUPLE ? tuple(items) : listed(type, items);
}
