import { call, declared, type Expr, member, named, UNKNOWN } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAssignment, readLocalDeclaration, readValues } from './assignments.ts';
import { type Context, inBlock } from './context.ts';
import { isChannelType, Operation, RANGE_KEY } from './conventions.ts';
import { itemOf, noteReceive, readExpression } from './expressions.ts';
import { declareTypes } from './type-declarations.ts';
import { readType, type Signature, sliceOf } from './types.ts';

/** Reads a function's body in its own scope. `values` stand for its parameters. A literal's results go to `returned`. */
export function readBody(
  outer: Context,
  node: SyntaxNode,
  signature: Signature,
  values: readonly Expr[],
  returned?: Expr[],
): void {
  const context = { ...outer, body: { resultName: signature.results[0]?.name ?? '', returned } };
  signature.parameters.forEach(({ name, arity }, position) => {
    const value = values[position]!;
    context.scope.bind(name, arity === 'rest' ? sliceOf(value) : value);
  });
  for (const { name, type } of signature.results) context.scope.bind(name, type);
  const body = node.field('body');
  if (body) readChildren(context, body);
}

function readChildren(context: Context, node: SyntaxNode): void {
  for (const child of node.children) readStatement(context, child);
}

/** By convention the first result is the value, and the others say how getting it went. */
function readReturn(context: Context, node: SyntaxNode): void {
  const { facts, owner, scope, body } = context;
  const [given] = node.children;
  const value = given ? readValues(context, given, 1)[0] : body?.resultName && scope.lookup(body.resultName);
  if (!value || (value.op === 'name' && value.text === 'nil')) return;
  if (body?.returned) body.returned.push(value);
  else facts.returns(owner, node.line, value);
  const { type } = facts.at(owner);
  const isChannel = isChannelType(type.op === 'tuple' ? (type.operands[0] ?? type) : type);
  if (isChannel && !body?.returned) facts.store(owner, node.line, call(declared(owner)), value);
}

function readSend(context: Context, node: SyntaxNode): void {
  const channelNode = node.field('channel');
  const channel = readExpression(context, channelNode);
  readExpression(context, node.field('value'));
  const label = /[\p{L}\d_]+$/u.exec(channelNode?.text.replace(/[[(][^.]*$/, '') ?? '')?.[0] ?? 'channel';
  context.facts.notation(context.owner, node.line, call(member(channel, Operation.Send), [named(label, UNKNOWN)]));
}

function readRange(context: Context, clause: SyntaxNode): void {
  const collection = readExpression(context, clause.field('right'));
  const [key, item] = clause.field('left')?.children ?? [];
  if (!item && (collection.op !== 'builtin' || isChannelType(collection))) noteReceive(context, clause, collection);
  if (!clause.has(':=')) return;
  if (key) context.scope.bind(key.text, member(collection, RANGE_KEY));
  if (item) context.scope.bind(item.text, itemOf(collection));
}

/** In a case with one type, the variable has that type. In any other it has that of the subject. */
function readTypeSwitch(context: Context, node: SyntaxNode): void {
  const alias = node.field('alias')?.text;
  let subject = UNKNOWN;
  for (const child of node.children) {
    if (child.fieldName === 'initializer') readStatement(context, child);
    else if (child.fieldName === 'value') subject = readExpression(context, child);
    else if (child.fieldName !== 'alias') {
      const types = child.children.filter(({ fieldName }) => fieldName === 'type');
      const [only, another] = types.map((type) => readType(context, type));
      const clause = inBlock(context);
      if (alias) clause.scope.bind(alias, only && !another ? only : subject);
      for (const statement of child.children.slice(types.length)) readStatement(clause, statement);
    }
  }
}

function readStatement(context: Context, node: SyntaxNode): void {
  switch (node.type) {
    case 'short_var_declaration':
    case 'assignment_statement':
    case 'receive_statement':
      return readAssignment(context, node);
    case 'var_declaration':
    case 'const_declaration':
      return readLocalDeclaration(context, node);
    case 'type_declaration':
      return declareTypes(context, node);
    case 'return_statement':
      return readReturn(context, node);
    case 'send_statement':
      return readSend(context, node);
    case 'range_clause':
      return readRange(context, node);
    case 'type_switch_statement':
      return readTypeSwitch(inBlock(context), node);
    case 'block':
    case 'if_statement':
    case 'for_statement':
    case 'expression_switch_statement':
    case 'expression_case':
    case 'default_case':
    case 'communication_case':
      return readChildren(inBlock(context), node);
    case 'statement_list':
    case 'labeled_statement':
    case 'select_statement':
    case 'for_clause':
    case 'ERROR':
      return readChildren(context, node);
    default:
      readExpression(context, node);
  }
}
