import { element, type Expr, instance, special, union, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { joinBranches } from '../frame/branches.ts';
import type { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { CLASS_KINDS, readClass, readConstants } from './classes.ts';
import { classNamed, type Context, inBranch } from './context.ts';
import { docTagsOf, typedTags } from './doc-comments.ts';
import { arrayOf } from './doc-types.ts';
import { assign, read } from './expressions.ts';
import { readFunction } from './functions.ts';
import { Special } from './names.ts';
import { readType } from './types.ts';

const JUMPS = /^(?:return|continue|break|exit)_statement$/;

/** The variable or the property that an expression stands for, by which it is known among the locals. */
function subjectOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'parenthesized_expression' || node?.type === 'assignment_expression') {
    return subjectOf(node.children[0]);
  }
  return node?.type === 'variable_name' || node?.type === 'member_access_expression' ? node.text : undefined;
}

/** Types the variables that `instanceof` tests in a condition which is known to be true, or false. */
export function narrow(context: Context, condition: SyntaxNode | undefined, isTrue: boolean): void {
  if (!condition) return;
  const [left, right] = condition.children;
  if (condition.type === 'parenthesized_expression') return narrow(context, left, isTrue);
  if (condition.type === 'unary_op_expression' && condition.has('!')) return narrow(context, left, !isTrue);
  if (condition.type !== 'binary_expression') return;
  if (condition.has(isTrue ? '&&' : '||')) {
    narrow(context, left, isTrue);
    narrow(context, right, isTrue);
  } else if (isTrue && condition.has('instanceof') && right?.type.endsWith('name')) {
    const subject = subjectOf(left);
    if (!subject || right.type === 'variable_name') return;
    const old = context.locals.lookup(subject) ?? UNKNOWN;
    context.locals.bind(subject, special(Special.Narrowed, [instance(classNamed(context, right.text)), old]));
  }
}

export function narrowed(outer: Context, condition: SyntaxNode | undefined, isTrue: boolean): Context {
  const context = inBranch(outer);
  narrow(context, condition, isTrue);
  return context;
}

function jumpsAway(body: SyntaxNode | undefined): boolean {
  const last = body?.type === 'compound_statement' || body?.type === 'colon_block' ? body.children.at(-1) : body;
  return last !== undefined && (JUMPS.test(last.type) || last.children[0]?.type === 'throw_expression');
}

function readIf(context: Context, node: SyntaxNode): void {
  const clauses = [node, ...node.fields('alternative')];
  const branches: Scope[] = [];
  for (const clause of clauses) {
    const [condition, body] = [clause.field('condition'), clause.field('body')];
    read(context, condition);
    // What the test tells ends with the branch, so it is kept apart from what the branch assigns.
    const inner = inBranch(narrowed(context, condition, true));
    read(inner, body);
    if (!jumpsAway(body) || body?.text.includes('break')) branches.push(inner.locals);
  }
  joinBranches(context.locals, branches, clauses.at(-1)?.type === 'else_clause');
  if (jumpsAway(node.field('body'))) narrow(context, node.field('condition'), false);
}

/** `@var Type $name` before a statement overrules what the code says of that variable. */
function documentedVariables(context: Context, node: SyntaxNode): [string, Expr][] {
  return typedTags(context, docTagsOf(context, node), 'var').flatMap(({ type, subject }): [string, Expr][] => {
    const variable = subject ?? subjectOf(node.children[0]);
    return variable && type !== UNKNOWN ? [[variable, type]] : [];
  });
}

function readDocumented(context: Context, node: SyntaxNode): void {
  const variables = documentedVariables(context, node);
  const assigned = subjectOf(node.children[0]);
  for (const [variable, type] of variables) if (variable !== assigned) context.locals.bind(variable, type);
  const value = read(context, node.children[0]);
  context.statements?.set(node.start, value);
  for (const [variable, type] of variables) context.locals.bind(variable, type);
}

function readForEach(outer: Context, node: SyntaxNode): void {
  const [iterable, target] = node.children;
  const context = inBranch(outer);
  const items = read(outer, iterable);
  const { op, operands } = items.form ?? items;
  const item = written(element(items), op === 'tuple' ? union(operands.filter(({ form }) => form)) : UNKNOWN);
  if (target?.type === 'pair') assign(context, target.children[0], UNKNOWN);
  assign(context, target?.type === 'pair' ? target.children[1] : target, item);
  for (const [variable, type] of documentedVariables(context, node)) context.locals.bind(variable, type);
  for (const statement of node.children.slice(2)) read(context, statement);
  joinBranches(outer.locals, [context.locals], false);
}

/** Reads code that may not run. */
function readBranch(outer: Context, node: SyntaxNode): void {
  const context = inBranch(outer);
  if (node.type === 'catch_clause') assign(context, node.field('name'), readType(context, node.field('type')));
  for (const child of node.children) {
    if (child.fills('type')) continue;
    read(context, child);
    if (child.fills('condition') || child.fills('value')) narrow(context, child, true);
  }
  joinBranches(outer.locals, [context.locals], false);
}

/** A statement, or any node that has no value of interest. */
export function readStatement(context: Context, node: SyntaxNode): void {
  const classKind = CLASS_KINDS.get(node.type);
  if (classKind) {
    if (node.field('name')) readClass(context, node, classKind);
    return;
  }
  if (node.type === 'expression_statement') return readDocumented(context, node);
  if (node.type === 'foreach_statement') return readForEach(context, node);
  if (node.type.endsWith('_statement')) {
    for (const [variable, type] of documentedVariables(context, node)) context.locals.bind(variable, type);
  }
  switch (node.type) {
    case 'function_definition':
      return readFunction(context, node);
    case 'const_declaration':
      return readConstants(context, node);
    case 'if_statement':
      return readIf(context, node);
    case 'while_statement':
    case 'for_statement':
    case 'case_statement':
    case 'default_statement':
    case 'catch_clause':
      return readBranch(context, node);
    case 'static_variable_declaration':
      return assign(context, node.field('name'), read(context, node.field('value')));
    case 'return_statement':
      context.returned.push(read(context, node.children[0]));
      if (!context.isInClosure) context.facts.returns(context.owner, node.line, context.returned.at(-1)!);
      return;
    case 'array_element_initializer':
      // Arrays read their own items, so this is the operand of a `yield`.
      context.returned.push(arrayOf(node.children.map((part) => read(context, part)).at(-1) ?? UNKNOWN));
      return;
    default:
      for (const child of node.children) read(context, child);
  }
}
