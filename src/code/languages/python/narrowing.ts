/** What the outcome of a condition shows about the classes of locals. */
import { type Expr, instance, special, union } from '../../facts/expr.ts';
import { Scope } from '../frame/scope.ts';
import { Special } from './conventions.ts';
import type { Frame } from './frame.ts';
import { dottedPath } from './names.ts';
import type { Node } from './syntax/node.ts';

/** A value of one of the classes that `except` names. */
export function instancesOf(classes: Expr): Expr {
  return classes.op === 'tuple' ? union(classes.operands.map(instancesOf)) : instance(classes);
}

/** The same for the classes that `isinstance` names, which have been read already and so are not mentioned again. */
function testedTypes(frame: Frame, node: Node): Expr {
  if (node.type !== 'tuple' && node.type !== 'binary') return instancesOf(dottedPath(frame, node));
  return union(node.children.map((option) => testedTypes(frame, option)));
}

/** The calls of `isinstance` that must have held for a condition to have that outcome. */
function passedTests(condition: Node, outcome: boolean): Node[] {
  const { type, children } = condition;
  if (type === 'call') return outcome && children[0]!.text === 'isinstance' ? [condition] : [];
  if (type === 'not') return passedTests(children[0]!, !outcome);
  const holdsForAll = type === 'parentheses' || type === (outcome ? 'and' : 'or');
  return holdsForAll ? children.flatMap((part) => passedTests(part, outcome)) : [];
}

/** The scope of the code that runs only if a condition has that outcome. That is `scope`, if one is given. */
export function narrow(frame: Frame, condition: Node, outcome: boolean, scope?: Scope): Scope {
  for (const test of passedTests(condition, outcome)) {
    const [, subject, classes] = test.children;
    scope ??= new Scope(frame.scope);
    const value = subject?.type === 'name' ? frame.lookup(subject.text) : undefined;
    if (value && classes) scope.bind(subject!.text, special(Special.Narrowed, [value, testedTypes(frame, classes)]));
  }
  return scope ?? frame.scope;
}
