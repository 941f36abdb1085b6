import { element, type Expr, union, UNKNOWN } from '../../facts/expr.ts';
import { joinBranches, oneOf } from '../frame/branches.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { assignTo, bindNames } from './assignments.ts';
import { type Context, instanceOf, objectOf } from './context.ts';
import { readExpression } from './expressions.ts';
import { constantAt, isConstant } from './types.ts';

const CLASS_TESTS = new Set(['is_a?', 'kind_of?', 'instance_of?']);

interface Branch {
  body: SyntaxNode | undefined;
  /** What is known on entering it. */
  entry: Scope;
}

function readBranches(context: Context, branches: readonly Branch[], isExhaustive: boolean): Expr {
  const scopes = branches.map(({ entry }) => new Scope(entry));
  const values = branches.map(({ body }, i) => readExpression({ ...context, scope: scopes[i]! }, body));
  joinBranches(context.scope, scopes, isExhaustive);
  return oneOf(values);
}

function instancesOf(context: Context, types: readonly (SyntaxNode | undefined)[]): Expr {
  return union(types.map((type) => (isConstant(type) ? instanceOf(objectOf(constantAt(context, type))) : UNKNOWN)));
}

/** The scope in which a local is known to be of one of these classes. */
function narrowed(
  context: Context,
  subject: SyntaxNode | undefined,
  types: readonly (SyntaxNode | undefined)[],
): Scope {
  const isLocal = subject?.type === 'identifier' && context.scope.lookup(subject.text) !== undefined;
  // A constant in capitals is a value to compare with.
  if (
    !isLocal ||
    !types.every((type) => type?.type === 'constant' || type?.field('scope')) ||
    !/[a-z]\w*$/.test(types[0]?.text ?? '')
  ) {
    return context.scope;
  }
  const scope = new Scope(context.scope);
  scope.bind(subject.text, instancesOf(context, types));
  return scope;
}

function scopeIfTrue(context: Context, condition: SyntaxNode | undefined): Scope {
  if (condition?.type === 'binary' && condition.has('&&')) return scopeIfTrue(context, condition.field('left'));
  const isTest = condition?.type === 'call' && CLASS_TESTS.has(condition.field('method')?.text ?? '');
  return isTest
    ? narrowed(context, condition.field('receiver'), condition.field('arguments')?.children ?? [])
    : context.scope;
}

/** `if`, `unless`, `?:`, loops, and their modifier forms. */
export function readConditional(context: Context, node: SyntaxNode): Expr {
  const condition = node.field('condition');
  const body = node.field('consequence') ?? node.field('body');
  // In `x = 1 unless x`, the assignment has already made `x` a local.
  const target = node.type.endsWith('_modifier') && body?.type === 'assignment' ? body.children[0] : undefined;
  if (target?.type === 'identifier' && !context.scope.lookup(target.text)) context.scope.bind(target.text, UNKNOWN);
  readExpression(context, condition);
  const isNegated = node.type.startsWith('un');
  const branches = [{ body, entry: isNegated ? context.scope : scopeIfTrue(context, condition) }];
  const alternative = node.field('alternative');
  if (alternative) branches.push({ body: alternative, entry: context.scope });
  return readBranches(context, branches, alternative !== undefined);
}

export function readCase(context: Context, node: SyntaxNode): Expr {
  const subject = node.field('value');
  readExpression(context, subject);
  const clauses = node.children.filter((child) => child !== subject);
  const branches = clauses.map((clause): Branch => {
    if (clause.type === 'else') return { body: clause, entry: context.scope };
    const patterns = clause.fields('pattern');
    const entry =
      clause.type === 'when'
        ? narrowed(
            context,
            subject,
            patterns.map(({ children }) => children[0]),
          )
        : new Scope(context.scope);
    for (const pattern of patterns) readPattern({ ...context, scope: entry }, pattern, clause.type === 'when');
    readExpression({ ...context, scope: entry }, clause.field('guard'));
    return { body: clause.field('body'), entry };
  });
  return readBranches(context, branches, clauses.at(-1)?.type === 'else');
}

/** The pattern of `in` binds names, whereas that of `when` is an expression. */
export function readPattern(context: Context, pattern: SyntaxNode, isExpression: boolean): void {
  if (!isExpression) bindNames(context.scope, pattern);
  readExpression(context, pattern);
}

export function readFor(context: Context, node: SyntaxNode): Expr {
  assignTo(context, node.field('pattern'), element(readExpression(context, node.field('value')?.children[0])));
  return readBranches(context, [{ body: node.field('body'), entry: context.scope }], false);
}

function readRescue(context: Context, node: SyntaxNode): Expr {
  const types = node.field('exceptions');
  readExpression(context, types);
  assignTo(context, node.field('variable')?.children[0], instancesOf(context, types?.children ?? []));
  return readBranches(context, [{ body: node.field('body'), entry: context.scope }], false);
}

/** Statements give the value of the last, or that of a `rescue` among them. */
export function readStatements(context: Context, node: SyntaxNode): Expr {
  let value = UNKNOWN;
  for (const statement of node.children) {
    if (statement.type === 'rescue') value = oneOf([value, readRescue(context, statement)]);
    else if (statement.type === 'ensure' || statement.type === 'heredoc_body') readExpression(context, statement);
    else value = readExpression(context, statement);
    context.statements?.set(statement.start, value);
  }
  return value;
}
