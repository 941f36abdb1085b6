import { builtin, element, type Expr, union, UNKNOWN } from '../../facts/expr.ts';
import { keyed, listed, literal } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Context, STRING } from './context.ts';
import { readExpression, readWord } from './expressions.ts';
import { isText, readHeredoc, readText } from './strings.ts';
import { isConstant } from './types.ts';

const SYMBOL = builtin('Symbol');
const NUMBER = builtin('Integer');

/** The types of the literals whose text is of no interest, though they may interpolate code. */
const OPAQUE_LITERALS: ReadonlyMap<string, Expr> = new Map([
  ['subshell', STRING],
  ['regex', builtin('Regexp')],
  ['range', builtin('Array', [NUMBER])],
]);

/** Undefined for a node that is no literal. */
export function readLiteral(context: Context, node: SyntaxNode): Expr | undefined {
  switch (node.type) {
    case 'string':
    case 'bare_string':
    case 'chained_string':
      return readText(context, node, STRING);
    case 'delimited_symbol':
    case 'bare_symbol':
      return readText(context, node, SYMBOL);
    case 'heredoc_beginning':
      return readHeredoc(context, node);
    case 'simple_symbol':
    case 'hash_key_symbol':
      return literal(SYMBOL, literalName(node)!, node.line);
    case 'integer':
    case 'float':
      return literal(NUMBER, node.text, node.line);
    case 'true':
    case 'false':
      return literal(UNKNOWN, node.text, node.line);
    case 'string_array':
    case 'symbol_array':
      return readArray(context, node);
    default: {
      const type = OPAQUE_LITERALS.get(node.type);
      if (type) for (const child of node.children) readExpression(context, child);
      return type;
    }
  }
}

/** The type of a collection's items, in which all the literals of one kind count once. */
function itemType(items: readonly Expr[]): Expr {
  const typeOf = (item: Expr): Expr =>
    isText(item)
      ? ([STRING, SYMBOL, NUMBER, UNKNOWN].find(({ op, text }) => op === item.op && text === item.text) ?? item)
      : item;
  return union(items.map(typeOf));
}

/** The name that a symbol, a plain string or an operand of `alias` spells. */
export function literalName(node: SyntaxNode | undefined): string | undefined {
  if (!node) return undefined;
  if (node.type === 'simple_symbol') return node.text.slice(1);
  if (node.type === 'hash_key_symbol' || (node.parent?.type === 'alias' && node.type !== 'delimited_symbol'))
    return node.text;
  const isText = node.type === 'string' || node.type === 'delimited_symbol';
  return isText && node.children.length === 1 ? node.child('string_content')?.text : undefined;
}

export function keywordArgument(args: readonly SyntaxNode[], keyword: string): SyntaxNode | undefined {
  return args
    .find((argument) => argument.type === 'pair' && literalName(argument.field('key')) === keyword)
    ?.field('value');
}

export function readArray(context: Context, node: SyntaxNode): Expr {
  const items = node.children
    .filter(({ type }) => type !== 'heredoc_body')
    .map((item) =>
      item.type === 'splat_argument'
        ? element(readExpression(context, item.children[0]))
        : readExpression(context, item),
    );
  return listed(builtin('Array', [itemType(items)]), items);
}

/** The entries of a hash, or the keyword arguments of a call. */
export function readEntries(context: Context, entries: readonly SyntaxNode[]): Expr {
  const keys: Expr[] = [];
  const values: Expr[] = [];
  const known: [string, Expr][] = [];
  for (const entry of entries) {
    if (entry.type === 'heredoc_body') continue;
    const [key, value] = entry.children;
    const first = readExpression(context, key);
    keys.push(entry.type === 'pair' ? first : UNKNOWN);
    // `{ name: }` is short for `{ name: name }`.
    values.push(key?.type === 'hash_key_symbol' && !value ? readWord(context, key) : readExpression(context, value));
    const text = first.form?.op === 'literal' ? first.form.text : isConstant(key) ? key.text : undefined;
    if (entry.type === 'pair' && text !== undefined) known.push([text, values.at(-1)!]);
  }
  return keyed(builtin('Hash', [itemType(keys), itemType(values)]), known);
}
