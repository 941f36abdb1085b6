import { element, type Expr, instance, parameterOf, union, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { forEachAttributed } from './attributes.ts';
import { amongItems, type Context, inBlock } from './context.ts';
import { IN_CLOSURE } from './conventions.ts';
import { readExpression } from './expressions.ts';
import { isItem, readItem } from './items.ts';
import { readMacro } from './macros.ts';
import { bindPattern } from './patterns.ts';
import { readType } from './types.ts';

/** All branches have one type, so the first few that have a value tell it. */
const MAX_BRANCHES = 3;

function valueOfBranches(branches: readonly Expr[]): Expr {
  return union(
    branches.filter((branch) => branch.op !== 'unknown' || branch.form?.op === 'joined').slice(0, MAX_BRANCHES),
  );
}

/** `Vec<_>` takes what it holds from the value. */
function withHolesFilled(type: Expr, value: Expr): Expr {
  if (type === UNKNOWN) return value;
  const hasOneHole = type.op === 'instance' && type.operands.length === 2 && type.operands[1] === UNKNOWN;
  return written(hasOneHole ? instance(type.operands[0]!, [element(value)]) : type, value);
}

export function readLet(context: Context, node: SyntaxNode): void {
  const value = readExpression(context, node.field('value'));
  readExpression(context, node.field('alternative'));
  bindPattern(context, node.field('pattern'), withHolesFilled(readType(context, node.field('type')), value));
}

function mayDeclareItems(statement: SyntaxNode): boolean {
  const node = statement.type === 'expression_statement' ? (statement.children[0] ?? statement) : statement;
  if (node.type !== 'macro_invocation') return isItem(node);
  return node.child('token_tree')?.has('{') || node.field('macro')?.text === 'thread_local';
}

/** Reads statements in the context's own scope, and returns the value of the last. */
export function readStatements(outer: Context, block: SyntaxNode): Expr {
  const context = block.children.some(mayDeclareItems) ? amongItems(outer) : outer;
  let value = UNKNOWN;
  forEachAttributed(block, (node, attributes) => {
    const statement = node.type === 'expression_statement' ? (node.children[0] ?? node) : node;
    if (readItem(context, { node, attributes })) value = UNKNOWN;
    else if (statement.type === 'macro_invocation') value = readMacro(context, statement, 'statement');
    else value = readExpression(context, statement);
    if (node.has(';')) value = UNKNOWN;
  });
  return value;
}

/** An `if` or a `while`, whose condition may bind variables for its first block. */
export function readConditional(outer: Context, node: SyntaxNode): Expr {
  const context = inBlock(outer);
  readExpression(context, node.field('condition'));
  const value = readExpression(context, node.field('consequence') ?? node.field('body'));
  return valueOfBranches([value, readExpression(outer, node.field('alternative')?.children[0])]);
}

export function readMatch(outer: Context, node: SyntaxNode): Expr {
  const subject = readExpression(outer, node.field('value'));
  const values = (node.field('body')?.childrenOfType('match_arm') ?? []).map((arm) => {
    const context = inBlock(outer);
    for (const part of arm.field('pattern')?.children ?? []) {
      if (part.fieldName === 'condition') readExpression(context, part);
      else bindPattern(context, part, subject);
    }
    return readExpression(context, arm.field('value'));
  });
  return valueOfBranches(values);
}

export function readFor(outer: Context, node: SyntaxNode): void {
  const context = inBlock(outer);
  bindPattern(context, node.field('pattern'), element(readExpression(outer, node.field('value'))));
  readExpression(context, node.field('body'));
}

export function readClosure(outer: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const context = inBlock(outer);
  context.scope.bind(IN_CLOSURE, UNKNOWN);
  const list = node.field('parameters');
  const types: Expr[] = [];
  let end = list?.start ?? 0;
  for (const parameter of list?.children ?? []) {
    // A `_` is a token and no child.
    const skipped = list!.text.slice(end - list!.start, parameter.start - list!.start).split('_').length - 1;
    types.push(...Array.from({ length: skipped }, () => UNKNOWN));
    end = parameter.end;

    const isTyped = parameter.type === 'parameter';
    const type = isTyped ? readType(context, parameter.field('type')) : UNKNOWN;
    const value = type === UNKNOWN && expectedType !== UNKNOWN ? parameterOf(expectedType, types.length) : type;
    bindPattern(context, isTyped ? parameter.field('pattern') : parameter, value);
    types.push(type);
  }
  return lambdaWith(context.facts, types, () => {
    const value = readExpression(context, node.field('body'));
    return withHolesFilled(readType(context, node.field('return_type')), value);
  });
}
