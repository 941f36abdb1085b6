import { element, type Expr, instance, member, special, union, UNKNOWN } from '../../facts/expr.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { assignTo } from './assignments.ts';
import { dottedPath, readExpression } from './expressions.ts';
import type { Frame } from './frame.ts';
import { Special } from './markers.ts';

/** A value of one of the classes that `except` names. */
export function instancesOf(classes: Expr): Expr {
  return classes.op === 'tuple' ? union(classes.operands.map(instancesOf)) : instance(classes);
}

/** The same for the classes that `isinstance` names, which have been read already and so are not mentioned again. */
function testedTypes(frame: Frame, node: SyntaxNode): Expr {
  if (node.type !== 'tuple' && node.type !== 'binary_operator') return instancesOf(dottedPath(frame, node));
  return union(node.children.map((option) => testedTypes(frame, option)));
}

/** Calls `found` for each local whose class follows from the outcome of a condition. */
function findTests(condition: SyntaxNode | undefined, outcome: boolean, found: (test: SyntaxNode) => void): void {
  switch (condition?.type) {
    case 'parenthesized_expression':
      return findTests(condition.children[0], outcome, found);
    case 'not_operator':
      return findTests(condition.children[0], !outcome, found);
    case 'boolean_operator':
      if (condition.has('and') === outcome) for (const side of condition.children) findTests(side, outcome, found);
      return;
    case 'call':
      if (outcome && condition.children[0]!.text === 'isinstance') found(condition);
      return;
    default:
  }
}

function applyTest(frame: Frame, scope: Scope, test: SyntaxNode): void {
  const [subject, classes] = test.field('arguments')?.children ?? [];
  const value = subject?.type === 'identifier' ? frame.lookup(subject.text) : undefined;
  if (value && classes) scope.bind(subject!.text, special(Special.Narrowed, [value, testedTypes(frame, classes)]));
}

/** Records in `scope` what the outcome of a condition shows. */
export function narrow(frame: Frame, scope: Scope, condition: SyntaxNode | undefined, outcome: boolean): void {
  findTests(condition, outcome, (test) => applyTest(frame, scope, test));
}

/** The scope of the code that runs only if a condition has that outcome. */
export function narrowedScope(frame: Frame, condition: SyntaxNode | undefined, outcome: boolean): Scope {
  let scope: Scope | undefined;
  findTests(condition, outcome, (test) => applyTest(frame, (scope ??= new Scope(frame.scope)), test));
  return scope ?? frame.scope;
}

function readClassPattern(frame: Frame, node: SyntaxNode): Expr {
  const [path, ...fields] = node.children;
  const type = readExpression(frame, path);
  for (const field of fields) {
    const [keyword, pattern] = field.child('keyword_pattern')?.children ?? [];
    if (!keyword) readPattern(frame, field, UNKNOWN);
    else if (pattern) readPattern(frame, pattern, member(instance(type), keyword.text));
  }
  return type;
}

/** Binds the captures of a `case` pattern. Returns the class that it tests for, if it tests for one. */
export function readPattern(frame: Frame, node: SyntaxNode, subject: Expr): Expr | undefined {
  const [first, second] = node.children;
  switch (node.type) {
    case 'case_pattern':
      return first && readPattern(frame, first, subject);
    case 'class_pattern':
      return readClassPattern(frame, node);
    case 'as_pattern': {
      const type = first && readPattern(frame, first, subject);
      assignTo(frame, second, type ? instance(type) : subject);
      return type;
    }
    case 'union_pattern': {
      const types = node.children.map((option) => readPattern(frame, option, subject));
      return types.every((type) => type !== undefined) ? union(types) : undefined;
    }
    case 'dotted_name':
      if (second) readExpression(frame, node);
      else assignTo(frame, first, subject);
      return undefined;
    case 'splat_pattern':
      assignTo(frame, first, UNKNOWN);
      return undefined;
    default:
      for (const item of node.children)
        readPattern(frame, item, node.type === 'dict_pattern' ? UNKNOWN : element(subject));
      return undefined;
  }
}
