import {
  call,
  element,
  type Expr,
  index,
  lambda,
  member,
  name,
  Protocol,
  specialised,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import { literal, written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readCompositeLiteral } from './composite-literals.ts';
import { type Context, inBlock } from './context.ts';
import { Operation } from './conventions.ts';
import { added, isString, textOf, withFormattedText } from './literals.ts';
import { readBody } from './statements.ts';
import { isPredeclaredType, readSignature, readType, readTypeArguments } from './types.ts';

/** The ops of what a scope binds the names of types to. */
const LOCAL_TYPES = new Set(['declared', 'typeParameter']);

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||']);

/** One item of a collection. That of a variadic parameter is the parameter, which keeps track of callbacks. */
export function itemOf(collection: Expr): Expr {
  if (collection.op !== 'builtin' || collection.text !== 'slice') return element(collection);
  return collection.form ? written(collection.operands[0]!, element(collection)) : collection.operands[0]!;
}

export function noteReceive({ facts, owner }: Context, node: SyntaxNode, channel: Expr): void {
  facts.notation(owner, node.line, call(member(channel, Operation.Receive)));
}

/** A name or a selector, without a mention of its last part. The grammar takes some of these for types. */
function readPath(context: Context, node: SyntaxNode): Expr {
  const [operand, field] = node.children;
  if (!operand) return context.scope.lookup(node.text) ?? name(node.text, 0);
  if (!field) return UNKNOWN;
  const isPackage = operand.children.length === 0 && context.file.imports.has(operand.text);
  return member(isPackage ? readPath(context, operand) : readExpression(context, operand), field.text);
}

function readMention(context: Context, node: SyntaxNode): Expr {
  const value = readPath(context, node);
  const isMention = node.children.length > 0 || !context.scope.lookup(node.text);
  if (isMention) context.facts.use(context.owner, node.endLine, value);
  return value;
}

function mayBeType(context: Context, node: SyntaxNode): boolean {
  const [first] = node.children;
  if (first) return node.type.endsWith('_type') || (node.type !== 'call_expression' && mayBeType(context, first));
  if (!node.type.endsWith('identifier')) return node.type.endsWith('_type');
  const local = context.scope.lookup(node.text);
  return !local || LOCAL_TYPES.has(local.op);
}

/** `target[x](…)` calls an entry of a table or a generic function, and syntax alone can't always tell which. */
function readSubscriptedCallee(context: Context, targetNode: SyntaxNode, subscripts: readonly SyntaxNode[]): Expr {
  const target = readCallee(context, targetNode);
  if (!subscripts.every((subscript) => mayBeType(context, subscript))) {
    for (const subscript of subscripts) readExpression(context, subscript);
    return index(target);
  }
  const typeArgs = subscripts.map((subscript) => readType(context, subscript));
  return union([specialised(target, typeArgs), index(target)]);
}

function readCallee(context: Context, node: SyntaxNode): Expr {
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
    case 'selector_expression':
    case 'qualified_type':
      return readPath(context, node);
    case 'index_expression':
      return readSubscriptedCallee(context, node.children[0]!, node.children.slice(1));
    case 'generic_type':
      return readSubscriptedCallee(context, node.children[0]!, node.children[1]?.children ?? []);
    default:
      return readExpression(context, node);
  }
}

function lineOfName(callee: SyntaxNode): number {
  const isSubscripted = callee.type === 'index_expression' || callee.type === 'generic_type';
  return (isSubscripted ? callee.children[0]! : callee).endLine;
}

/** The type that `callee(…)` converts to or allocates, where syntax tells that it is no call. */
function typeMadeBy(context: Context, callee: SyntaxNode, args: readonly SyntaxNode[]): Expr | undefined {
  if (callee.type === 'parenthesized_expression') {
    const inner = callee.children[0];
    return inner?.has('*') && mayBeType(context, inner) ? readType(context, inner) : undefined;
  }
  if (callee.type !== 'identifier') return undefined;
  const { text } = callee;
  const local = context.scope.lookup(text);
  if (local) return local.op === 'typeParameter' ? local : undefined;
  if (text === 'new' || text === 'make') return readType(context, args[0]);
  return isPredeclaredType(text) ? readType(context, callee) : undefined;
}

function finishCall(context: Context, calleeNode: SyntaxNode, callee: Expr, args: readonly Expr[]): Expr {
  const site = withFormattedText(context, call(callee, args));
  // Where its result is stored says what becomes of the items.
  if (callee.op !== 'name' || callee.text !== 'append')
    context.facts.call(context.owner, lineOfName(calleeNode), site, calleeNode.parent!.endLine);
  return site;
}

function readCall(context: Context, node: SyntaxNode): Expr {
  const calleeNode = node.field('function');
  const argumentNodes = node.field('arguments')?.children ?? [];
  if (!calleeNode) return UNKNOWN;
  const readArguments = (): Expr[] => argumentNodes.map((argument) => readExpression(context, argument));

  const type = typeMadeBy(context, calleeNode, argumentNodes);
  if (type) {
    const [converted = UNKNOWN] = readArguments();
    return calleeNode.text === 'string' ? written(type, converted) : type;
  }
  const callee = specialised(readCallee(context, calleeNode), readTypeArguments(context, node.field('type_arguments')));
  return finishCall(context, calleeNode, callee, readArguments());
}

function readConversion(context: Context, node: SyntaxNode): Expr {
  const type = node.field('type');
  const operand = readExpression(context, node.field('operand'));
  if (type?.type !== 'generic_type') return written(readType(context, type), operand);
  return finishCall(context, type, readCallee(context, type), [operand]);
}

function readFunctionLiteral(outer: Context, node: SyntaxNode): Expr {
  const context = inBlock(outer);
  const signature = readSignature(context, node);
  const types = signature.parameters.map(({ type }) => type);
  const firstReference = context.facts.references.length;
  const returned: Expr[] = [];
  readBody(context, node, signature, types, returned);
  return lambda(types, written(signature.returns, oneOf(returned)), firstReference, context.facts.references.length);
}

/** Writes the references that a node makes, and returns its value. */
export function readExpression(context: Context, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'interpreted_string_literal':
    case 'raw_string_literal':
      return literal(UNKNOWN, textOf(node), node.line);
    case 'int_literal':
    case 'float_literal':
    case 'true':
    case 'false':
      return literal(UNKNOWN, node.text);
    case 'identifier':
    case 'package_identifier':
    case 'selector_expression':
      return readMention(context, node);
    case 'call_expression':
      return readCall(context, node);
    case 'type_conversion_expression':
      return readConversion(context, node);
    case 'composite_literal':
      return readCompositeLiteral(context, node);
    case 'func_literal':
      return readFunctionLiteral(context, node);
    case 'type_instantiation_expression':
      return specialised(
        readCallee(context, node.children[0]!),
        node.children.slice(1).map((type) => readType(context, type)),
      );
    case 'type_assertion_expression':
      readExpression(context, node.field('operand'));
      return readType(context, node.field('type'));
    default:
      return readOperation(context, node);
  }
}

function resultOfOperator(node: SyntaxNode, left: Expr, right: Expr): Expr {
  const operator = node.field('operator')?.type ?? '';
  if (COMPARISONS.has(operator)) return UNKNOWN;
  const type = [left, right].find(({ op }) => op !== 'unknown') ?? UNKNOWN;
  return (operator === '+' ? added(type, left, right, node.children.some(isString)) : undefined) ?? type;
}

function readOperation(context: Context, node: SyntaxNode): Expr {
  let first: Expr | undefined;
  let last = UNKNOWN;
  for (const child of node.children) {
    last = readExpression(context, child);
    first ??= last;
  }
  if (!first) return UNKNOWN;
  switch (node.type) {
    case 'index_expression':
      if (isString(node.children[1]))
        context.facts.notation(context.owner, node.line, call(member(first, Protocol.Index), [last]));
      return first.op === 'builtin' && first.text === 'slice' ? itemOf(first) : index(first);
    case 'variadic_argument':
      return itemOf(first);
    case 'unary_expression':
      if (!node.has('<-')) return first;
      noteReceive(context, node, first);
      return element(first);
    case 'binary_expression':
      return resultOfOperator(node, first, last);
    case 'parenthesized_expression':
    case 'slice_expression':
    case 'literal_element':
      return first;
    default:
      return UNKNOWN;
  }
}
