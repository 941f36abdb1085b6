import { builtin, type Expr, tuple, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { printed } from '../frame/printf.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAssignment, readOperatorAssignment, variableAt } from './assignments.ts';
import { readBlock } from './blocks.ts';
import { readCall, readElement, readYield, recordCall, superMethod } from './calls.ts';
import { type Context, methodOf, NO_BLOCK, objectOf, ownMethod, plainCall, selfOf, STRING } from './context.ts';
import { readCase, readConditional, readFor, readPattern, readStatements } from './control-flow.ts';
import { readArray, readEntries, readLiteral } from './literals.ts';
import { declareAlias, readMacro } from './macros.ts';
import { readMethod } from './methods.ts';
import { concatenation, isText } from './strings.ts';
import { constantAt, readSingletonClass, readTypeDefinition } from './types.ts';

/** A bare word is a local if one has been assigned, and otherwise a call. */
export function readWord(context: Context, node: SyntaxNode): Expr {
  const { text } = node;
  const local = context.scope.lookup(text);
  if (local) return local;
  if (text === 'module_function' && context.type !== 0) readMacro(context, text, node, []);
  return recordCall(context, node.line, ownMethod(context, text), [NO_BLOCK]);
}

function mention(context: Context, node: SyntaxNode, target: Expr): Expr {
  if (target !== UNKNOWN) context.facts.use(context.author, node.line, target);
  return target;
}

/** `items << item` also tells what a local array that began empty holds. */
function readAppend(context: Context, node: SyntaxNode, collection: Expr, item: Expr): Expr {
  const target = node.children[0]!;
  if (target.type === 'identifier' && collection.op === 'builtin' && collection.operands[0] === UNKNOWN) {
    context.scope.bind(target.text, builtin(collection.text, [item]));
  } else if (target.type === 'identifier' && isText(collection) && collection.text === STRING.text) {
    context.scope.bind(target.text, concatenation(collection, item)!);
  } else if (collection !== UNKNOWN && collection.op !== 'builtin') {
    recordCall(context, node.line, methodOf(collection, '<<'), [item, NO_BLOCK]);
  }
  return collection;
}

function readBinary(context: Context, node: SyntaxNode): Expr {
  const left = readExpression(context, node.field('left'));
  const right = readExpression(context, node.field('right'));
  const operator = node.field('operator')?.type ?? '';
  if (operator === '||' || operator === 'or') return oneOf([left, right]);
  if (operator === '&&' || operator === 'and') return right;
  if (operator === '<<') return readAppend(context, node, left, right);
  if (operator === '%' && left.text === STRING.text) {
    return printed(STRING, left, right.form?.op === 'tuple' ? right.form.operands : [right]) ?? STRING;
  }
  const text = operator === '+' ? concatenation(left, right) : undefined;
  if (text && left.op === 'builtin') return text;
  if (left === UNKNOWN || !'+-*/%|&'.includes(operator)) return text ?? UNKNOWN;
  if (left.op === 'builtin') return builtin(left.text, left.operands);
  return written(plainCall(methodOf(left, operator), [right]), text ?? UNKNOWN);
}

function readReturn(context: Context, node: SyntaxNode): Expr {
  const values = (node.children[0]?.children ?? []).map((value) => readExpression(context, value));
  const value = values.length > 1 ? tuple(values) : (values[0] ?? UNKNOWN);
  context.method?.returns.push(value);
  if (context.method) context.facts.returns(context.method.index, node.line, value);
  return UNKNOWN;
}

/** Reads what has no value that matters. */
function readEffect(context: Context, node: SyntaxNode): void {
  switch (node.type) {
    case 'class':
    case 'module':
      return readTypeDefinition(context, node);
    case 'singleton_class':
      return readSingletonClass(context, node);
    case 'method':
    case 'singleton_method':
      return readMethod(context, node);
    case 'alias':
      return declareAlias(context, node.field('name'), node.field('alias'));
    case 'match_pattern':
    case 'test_pattern':
      readExpression(context, node.field('value'));
      return readPattern(context, node.field('pattern') ?? node, false);
    case 'heredoc_body':
    case 'undef':
    case 'method_parameters':
      return;
    default:
      for (const child of node.children) readExpression(context, child);
  }
}

/** Records what a piece of code declares, calls and mentions, and returns what it evaluates to. */
export function readExpression(context: Context, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
      return readWord(context, node);
    case 'call':
      return readCall(context, node);
    case 'constant':
    case 'scope_resolution':
      return objectOf(mention(context, node, constantAt(context, node)));
    case 'instance_variable':
    case 'class_variable':
      return mention(context, node, variableAt(context, node));
    case 'self':
      return selfOf(context);
    case 'super':
      return recordCall(context, node.line, superMethod(context), [NO_BLOCK]);
    case 'yield':
      return readYield(context, node);
    case 'return':
      return readReturn(context, node);
    case 'assignment':
      return readAssignment(context, node);
    case 'operator_assignment':
      return readOperatorAssignment(context, node);
    case 'binary':
      return readBinary(context, node);
    case 'element_reference':
      return readElement(context, node);
    case 'array':
      return readArray(context, node);
    case 'hash':
      return readEntries(context, node.children);
    case 'lambda':
      return readBlock(context, node, UNKNOWN);
    case 'body_statement':
    case 'block_body':
    case 'parenthesized_statements':
    case 'begin':
    case 'then':
    case 'else':
    case 'do':
      return readStatements(context, node);
    case 'if':
    case 'elsif':
    case 'unless':
    case 'while':
    case 'until':
    case 'conditional':
    case 'if_modifier':
    case 'unless_modifier':
    case 'while_modifier':
    case 'until_modifier':
      return readConditional(context, node);
    case 'rescue_modifier':
      return oneOf(node.children.map((side) => readExpression(context, side)));
    case 'case':
    case 'case_match':
      return readCase(context, node);
    case 'for':
      return readFor(context, node);
    default: {
      const value = readLiteral(context, node);
      if (!value) readEffect(context, node);
      return value ?? UNKNOWN;
    }
  }
}
