import { construct, type Expr, index, intersection, member, named, record, tuple } from '../../facts/expr.ts';
import { keyed, listed, written } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { isWorthStoring } from './assignments.ts';
import type { Context } from './context.ts';
import { fieldAt } from './conventions.ts';
import { itemOf, readExpression } from './expressions.ts';
import { readType } from './types.ts';

const isCollection = (type: Expr): boolean => type.op === 'builtin';

/** Bytes and matrices say nothing to a model, and generated files are full of them. */
const isNumeric = (node: SyntaxNode): boolean => node.children[0]?.type === 'int_literal' && !node.children[1];

/** The fields of an anonymous struct, in order. */
const fieldNamesOf = (type: Expr): string[] => (type.op === 'record' ? type.operands.map(({ text }) => text) : []);

/** Reads `{…}` as a value of `type`. The functions among its items stay in its type, and those of fields are stored. */
function readElements(context: Context, body: SyntaxNode, type: Expr): Expr {
  if (body.children.length > 0 && body.children.every(isNumeric)) return type;
  const { facts, owner } = context;
  const [items, functions]: [Expr[], Expr[]] = [[], []];
  const entries: [string, Expr][] = [];
  body.children.forEach((node, position) => {
    const [key, valueNode] = node.type === 'keyed_element' ? node.children : [undefined, node];
    const field = !isCollection(type) && key?.children[0]?.type === 'identifier' ? key.text : undefined;
    if (field !== undefined) facts.use(owner, node.line, member(type, field));
    const keyForm = field === undefined ? readExpression(context, key).form : undefined;

    // Only the items of a collection may leave out their type.
    const nested = valueNode?.child('literal_value');
    const itemType =
      nested && (type.text === 'slice' ? itemOf(type) : isCollection(type) ? type.operands[1] : undefined);
    const value = nested ? readElements(context, nested, itemType ?? index(type)) : readExpression(context, valueNode);
    const label = field ?? (keyForm?.op === 'literal' ? keyForm.text : fieldNamesOf(type)[position]);
    if (label === undefined) items.push(value);
    else entries.push([label, value]);

    if (!isWorthStoring(value)) return;
    if (field !== undefined) return facts.store(owner, node.line, type, record([named(field, value)]));
    const isField = !key && !isCollection(type);
    if (isField) facts.store(owner, node.line, fieldAt(type, position), value);
    if (!isField || type.op === 'instance') functions.push(value);
  });
  const itemType = isCollection(type) ? type.operands.at(-1) : undefined;
  const holdsPlainValues = itemType?.op === 'builtin' && itemType.text !== 'any' && itemType.operands.length === 0;
  const value = functions.length === 0 || holdsPlainValues ? type : intersection([type, tuple(functions)]);
  if (entries.length > 0) return keyed(value, entries);
  return items.length > 0 ? listed(value, items) : value;
}

export function readCompositeLiteral(context: Context, node: SyntaxNode): Expr {
  const [typeNode, body] = [node.field('type'), node.field('body')];
  const type = readType(context, typeNode);
  const value = body ? readElements(context, body, type) : type;
  if (type.op === 'instance') {
    const site = construct(type.operands[0]!);
    context.facts.call(context.owner, node.line, value.form ? written(site, value) : site, node.endLine);
  }
  return value;
}
