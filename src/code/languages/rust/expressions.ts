import {
  builtin,
  call,
  construct,
  type Expr,
  index,
  instance,
  member,
  named,
  Protocol,
  record,
  special,
  specialised,
  tuple,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { isSpelledOut, joined, listed, literal, written } from '../../facts/forms.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import { type Argument, callWith } from '../frame/lambdas.ts';
import { reassign } from '../frame/text-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Context, endLineOf, inBlock, lineOf, mention } from './context.ts';
import { readClosure, readConditional, readFor, readLet, readMatch, readStatements } from './control-flow.ts';
import { IN_CLOSURE, RustSpace, Special } from './conventions.ts';
import { identifierOf } from './declare.ts';
import { isText, stringValue, withConvertedText } from './literals.ts';
import { readMacro } from './macros.ts';
import { isCapitalised, lastNameOf, readPath } from './paths.ts';
import { readType, readTypeArguments } from './types.ts';

/** Calls that only wrap their argument: `Some(Box::new(handler))` still holds the handler. */
const WRAPPERS = new Set(['Box', 'Arc', 'Rc']);
const LISTS = new Set(['Vec', 'VecDeque']);

function withoutWrappers(value: Expr): Expr {
  if (value.op === 'builtin' && value.text === 'Option') return withoutWrappers(value.operands[0]!);
  const [callee, argument] = value.op === 'call' ? value.operands : [];
  const isWrapped = callee?.op === 'member' && callee.text === 'new' && WRAPPERS.has(callee.operands[0]!.text);
  return isWrapped && argument ? withoutWrappers(argument) : value;
}

/** Records what is put into a field or a static, if it may be a function. */
export function store(context: Context, node: SyntaxNode, slot: Expr, value: Expr): void {
  const held = withoutWrappers(value);
  if (mayHoldFunction(held)) context.facts.store(context.owner, lineOf(context, node), slot, held);
}

function readName(context: Context, node: SyntaxNode): Expr {
  const last = lastNameOf(node);
  if (last === 'None') return UNKNOWN;
  const path = readPath(context, node, RustSpace.Value);
  if (node.type === 'identifier' && context.scope.lookup(last) === path) return path;
  mention(context, node, path);
  // A name in camel case is a unit struct or a variant, and here a value of it.
  return isCapitalised(last) && last !== last.toUpperCase() ? instance(path) : path;
}

function readField(context: Context, node: SyntaxNode): Expr {
  const [object, field] = [node.field('value'), node.field('field')];
  if (!field) return UNKNOWN;
  const value = member(readExpression(context, object), identifierOf(field), RustSpace.Field);
  if (object?.children.length === 0) mention(context, field, value);
  return value;
}

function readCallee(context: Context, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case 'field_expression': {
      const receiver = readExpression(context, node.field('value'));
      const method = node.field('field');
      return method ? member(receiver, identifierOf(method), RustSpace.Value, context.itemScope) : UNKNOWN;
    }
    case 'generic_function':
      return specialised(readCallee(context, node.field('function')), readTypeArguments(context, node));
    case 'identifier':
    case 'scoped_identifier':
      return readPath(context, node, RustSpace.Value);
    default:
      return readExpression(context, node);
  }
}

function readArgument(context: Context, node: SyntaxNode): Argument {
  if (node.type !== 'closure_expression') return readExpression(context, node);
  return { read: (expectedType) => readClosure(context, node, expectedType) };
}

/** The value of `Some(x)`, `Ok(x)` or `Err(x)`. None is a call worth linking. */
function readPreludeVariant(context: Context, variant: string, argument: SyntaxNode | undefined): Expr | undefined {
  if (variant !== 'Some' && variant !== 'Ok' && variant !== 'Err') return undefined;
  const value = readExpression(context, argument);
  if (variant === 'Err') return UNKNOWN;
  const wrapper = builtin(variant === 'Some' ? 'Option' : 'Result', [value]);
  return isSpelledOut(value) ? written(wrapper, value) : wrapper;
}

/** A local list that starts empty takes its type from the first item that is pushed. */
function noteItem(context: Context, receiver: SyntaxNode | undefined, site: Expr): void {
  const [callee, item] = site.operands;
  const list = callee!.operands[0];
  if (receiver?.type !== 'identifier' || !list || !item) return;
  const madeBy = list.op === 'call' ? list.operands[0]!.operands[0] : undefined;
  const isEmptyMacro = list.op === 'builtin' && list.text === 'Vec' && list.operands[0]!.op === 'unknown';
  if (isEmptyMacro || (madeBy?.op === 'name' && LISTS.has(madeBy.text))) {
    context.scope.assign(receiver.text, builtin('Vec', [item]));
  }
}

/** A query or an address that grows in branches is best known with all its parts. */
function append({ scope }: Context, target: SyntaxNode | undefined, value: Expr): void {
  const local = target?.type === 'identifier' ? scope.lookup(target.text) : undefined;
  if (local && isText(local)) scope.assign(target!.text, joined(local, [local, value]));
}

function readCall(context: Context, node: SyntaxNode): Expr {
  const calleeNode = node.field('function');
  const argumentNodes = node.field('arguments')?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
  if (!calleeNode) return UNKNOWN;
  const variant = calleeNode.type === 'identifier' && readPreludeVariant(context, calleeNode.text, argumentNodes[0]);
  if (variant) return variant;

  const callee = readCallee(context, calleeNode);
  const args = argumentNodes.map((argument) => readArgument(context, argument));
  const site = withConvertedText(callWith(callee, args));
  if (callee.text === 'push' || callee.text === 'push_back') noteItem(context, calleeNode.field('value'), site);
  if (callee.text === 'push_str') append(context, calleeNode.field('value'), site.operands[1] ?? UNKNOWN);
  const line = endLineOf(context, calleeNode.field('function') ?? calleeNode);
  context.facts.call(context.owner, line, site, endLineOf(context, node));
  return site;
}

function readStructLiteral(context: Context, node: SyntaxNode): Expr {
  const type = readPath(context, node.field('name'), RustSpace.Value);
  const fields: Expr[] = [];
  for (const initialiser of node.field('body')?.children ?? []) {
    if (initialiser.type === 'attribute_item') continue;
    const valueNode = initialiser.field('value') ?? initialiser.children.at(-1);
    const value = readExpression(context, valueNode);
    if (initialiser.type === 'base_field_initializer' || !valueNode) continue;
    const field = identifierOf(initialiser.field('field') ?? valueNode);
    fields.push(named(field, value));
    store(context, initialiser, member(instance(type), field, RustSpace.Field), value);
  }
  context.facts.call(
    context.owner,
    lineOf(context, node),
    written(construct(type), record(fields)),
    endLineOf(context, node),
  );
  return construct(type, fields);
}

function readAssignment(context: Context, node: SyntaxNode): void {
  const left = node.field('left');
  const value = readExpression(context, node.field('right'));
  const local = left?.type === 'identifier' ? context.scope.lookup(left.text) : undefined;
  if (!local) store(context, node, readExpression(context, left), value);
  else if (local.op === 'unknown') context.scope.assign(left!.text, value);
  else reassign(context.scope, left!.text, value);
}

/** Writes the references that a node makes, and returns its value. */
export function readExpression(context: Context, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
    case 'scoped_identifier':
      return readName(context, node);
    case 'self':
      return context.scope.lookup('self') ?? UNKNOWN;
    case 'string_literal':
    case 'raw_string_literal':
      return stringValue(node.text, lineOf(context, node));
    case 'integer_literal':
    case 'float_literal':
    case 'boolean_literal':
      return literal(UNKNOWN, node.text);
    case 'field_expression':
      return readField(context, node);
    case 'call_expression':
      return readCall(context, node);
    case 'generic_function':
      return readCallee(context, node);
    case 'macro_invocation':
      return readMacro(context, node, 'expression');
    case 'struct_expression':
      return readStructLiteral(context, node);
    case 'closure_expression':
      return readClosure(context, node, UNKNOWN);
    case 'block':
      return readStatements(inBlock(context), node);
    case 'if_expression':
    case 'while_expression':
      return readConditional(context, node);
    case 'match_expression':
      return readMatch(context, node);
    case 'type_cast_expression':
      readExpression(context, node.field('value'));
      return readType(context, node.field('type'));
    case 'let_declaration':
    case 'let_condition':
      readLet(context, node);
      return UNKNOWN;
    case 'for_expression':
      readFor(context, node);
      return UNKNOWN;
    case 'assignment_expression':
      readAssignment(context, node);
      return UNKNOWN;
    case 'label':
    case 'lifetime':
    case 'attribute_item':
    case 'inner_attribute_item':
      return UNKNOWN;
    default:
      return node.children.length === 0 ? UNKNOWN : readOperation(context, node);
  }
}

function readOperation(context: Context, node: SyntaxNode): Expr {
  const operands = node.children.map((child) => readExpression(context, child));
  const [first, last] = [operands[0]!, operands.at(-1)!];
  switch (node.type) {
    case 'try_expression':
    case 'await_expression':
      return unwrap(first);
    case 'unary_expression':
      // `*self` only undoes the reference that the receiver is.
      return node.has('*') && node.children[0]!.type !== 'self' ? special(Special.Deref, [first]) : first;
    case 'index_expression':
      if (node.children[1]?.type === 'string_literal')
        context.facts.notation(context.owner, lineOf(context, node), call(member(first, Protocol.Index), [last]));
      return node.children[1]?.type === 'range_expression' ? first : index(first);
    case 'tuple_expression':
      return tuple(operands);
    case 'array_expression':
      return first.op === 'unknown' ? builtin('slice', [UNKNOWN]) : listed(builtin('slice', [first]), operands);
    case 'binary_expression':
      return node.field('operator')?.type === '+' && operands.some(isText) ? joined(UNKNOWN, operands) : UNKNOWN;
    case 'compound_assignment_expr':
      append(context, node.children[0], last);
      return UNKNOWN;
    case 'return_expression':
      if (!context.scope.lookup(IN_CLOSURE)) context.facts.returns(context.owner, lineOf(context, node), first);
      return UNKNOWN;
    case 'async_block':
      return builtin('Future', [last]);
    case 'reference_expression':
    case 'parenthesized_expression':
    case 'unsafe_block':
    case 'const_block':
      return last;
    default:
      return UNKNOWN;
  }
}
