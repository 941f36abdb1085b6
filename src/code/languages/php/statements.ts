import { element, type Expr, instance, special, union, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { joinBranches } from '../frame/branches.ts';
import type { Handler, Place } from '../frame/place.ts';
import { children, mayNotRun, returnOf } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { docTagsOf } from './doc-comments.ts';
import { classNamed, type Php, Special } from './names.ts';
import { arrayOf, typedTags } from './types.ts';

const JUMPS = /^(?:return|continue|break|exit)_statement$/;

/** The variable or the property that an expression stands for, by which it is known among the locals. */
function subjectOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'parenthesized_expression' || node?.type === 'assignment_expression')
    return subjectOf(node.children[0]);
  return node?.type === 'variable_name' || node?.type === 'member_access_expression' ? node.text : undefined;
}

/** Types the variables that `instanceof` tests in a condition which is known to be true, or false. */
export function assume(condition: SyntaxNode | undefined, place: Place<Php>, isTrue: boolean): void {
  const [left, right] = condition?.children ?? [];
  if (condition?.type === 'parenthesized_expression') return assume(left, place, isTrue);
  if (condition?.type === 'unary_op_expression' && condition.has('!')) return assume(left, place, !isTrue);
  if (condition?.type !== 'binary_expression') return;
  if (condition.has(isTrue ? '&&' : '||')) {
    assume(left, place, isTrue);
    assume(right, place, isTrue);
  } else if (isTrue && condition.has('instanceof') && right?.type.endsWith('name')) {
    const subject = subjectOf(left);
    if (!subject || right.type === 'variable_name') return;
    const old = place.scope.lookup(subject) ?? UNKNOWN;
    place.scope.bind(subject, special(Special.Narrowed, [instance(classNamed(right.text, place)), old]));
  }
}

function jumpsAway(body: SyntaxNode | undefined): boolean {
  const last = body?.type === 'compound_statement' || body?.type === 'colon_block' ? body.children.at(-1) : body;
  return last !== undefined && (JUMPS.test(last.type) || last.children[0]?.type === 'throw_expression');
}

function readIf(node: SyntaxNode, place: Place<Php>): void {
  const clauses = [node, ...node.fields('alternative')];
  const branches = clauses.flatMap((clause) => {
    const [condition, body] = [clause.field('condition'), clause.field('body')];
    place.read(condition);
    // What the test tells ends with the branch, so it is kept apart from what the branch assigns.
    const branch = place.assuming(condition, true).inBlock();
    branch.read(body);
    return !jumpsAway(body) || body?.text.includes('break') ? branch.scope : [];
  });
  joinBranches(place.scope, branches, clauses.at(-1)?.type === 'else_clause');
  if (jumpsAway(node.field('body'))) assume(node.field('condition'), place, false);
}

/** `@var Type $name` before a statement overrules what the code says of that variable. */
function documentedVariables(node: SyntaxNode, place: Place<Php>): [string, Expr][] {
  return typedTags(docTagsOf(node, place.source), place, 'var').flatMap(({ type, subject }): [string, Expr][] => {
    const variable = subject ?? subjectOf(node.children[0]);
    return variable && type !== UNKNOWN ? [[variable, type]] : [];
  });
}

function bindDocumented(node: SyntaxNode, place: Place<Php>): void {
  for (const [variable, type] of documentedVariables(node, place)) place.scope.bind(variable, type);
}

/** A statement is read once its comment has had its say. */
function documented(handler: Handler<Php>): Handler<Php> {
  return (node, place, given) => {
    if (node.type.endsWith('_statement')) bindDocumented(node, place);
    handler(node, place, given);
  };
}

function readExpressionStatement(node: SyntaxNode, place: Place<Php>): void {
  const variables = documentedVariables(node, place);
  const assigned = subjectOf(node.children[0]);
  for (const [variable, type] of variables) if (variable !== assigned) place.scope.bind(variable, type);
  const value = place.read(node.children[0]);
  place.state.statements?.set(node.start, value);
  for (const [variable, type] of variables) place.scope.bind(variable, type);
}

function readForEach(node: SyntaxNode, outer: Place<Php>): void {
  const [iterable, target, ...body] = node.children;
  const [items, place] = [outer.read(iterable), outer.inBlock()];
  const { op, operands } = items.form ?? items;
  const item = written(element(items), op === 'tuple' ? union(operands.filter(({ form }) => form)) : UNKNOWN);
  if (target?.type === 'pair') place.bind(target.children[0], UNKNOWN);
  place.bind(target?.type === 'pair' ? target.children[1] : target, item);
  bindDocumented(node, place);
  place.readAll(body);
  joinBranches(outer.scope, [place.scope], false);
}

function readBranch(node: SyntaxNode, place: Place<Php>): void {
  if (node.type === 'catch_clause') place.bind(node.field('name'), place.readType(node.field('type')));
  for (const child of node.children) {
    if (!child.fills('type')) place.read(child);
    if (child.fills('condition') || child.fills('value')) assume(child, place, true);
  }
}

export const readOther: Handler<Php> = documented(children);

export const STATEMENTS: Table<Php> = {
  expression_statement: readExpressionStatement,
  if_statement: documented(readIf),
  foreach_statement: readForEach,
  'while_statement|for_statement|case_statement|default_statement|catch_clause': documented(mayNotRun(readBranch)),
  static_variable_declaration: (node, place) => place.bind(node.field('name'), place.read(node.field('value'))),
  return_statement: documented(returnOf(0)),
  // Arrays read their own items, so this is the operand of a `yield`.
  array_element_initializer: (node, place) =>
    void place.returned.push(arrayOf(place.readAll(node.children).at(-1) ?? UNKNOWN)),
};
