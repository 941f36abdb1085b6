import { builtin, call, element, type Expr, instance, member, union, UNKNOWN, unwrap } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { joinBranches } from '../frame/branches.ts';
import { Scope } from '../frame/scope.ts';
import { defineAlias } from './annotations.ts';
import { assignTo } from './assignments.ts';
import { readClass } from './classes.ts';
import { Formula } from './formula.ts';
import type { Ending, Frame } from './frame.ts';
import { readFunction } from './functions.ts';
import { readFromImport, readImport } from './members.ts';
import { dottedPath } from './names.ts';
import { instancesOf, narrow } from './narrowing.ts';
import { FORMULA } from './syntax/deferred.ts';
import type { Node } from './syntax/node.ts';

/** What is known on entering it, and how to read it. */
type Branch = readonly [entry: Scope, read: () => Ending];

function readBranches(frame: Frame, branches: readonly Branch[], isExhaustive = false): Ending[] {
  const scopes = branches.map(([entry]) => new Scope(entry));
  const endings = branches.map(([, read], at) => frame.within(scopes[at]!, read));
  const continuing = scopes.filter((_, at) => endings[at] !== 'exit');
  joinBranches(frame.scope, continuing, isExhaustive);
  return endings;
}

function commonEnding(endings: readonly Ending[]): Ending {
  return endings.includes('next') ? 'next' : endings.includes('jump') ? 'jump' : 'exit';
}

function bodyOf({ clauses }: Node, keyword: string): readonly Node[] | undefined {
  return clauses.find(({ type }) => type === keyword)?.body;
}

function readIf(frame: Frame, node: Node): Ending {
  const first = node.children[0]!;
  const branches = [node, ...node.clauses].map(({ children: [condition], body }): Branch => {
    frame.read(condition);
    return [narrow(frame, condition ?? first, condition !== undefined), () => frame.readBlock(body)];
  });
  const hasElse = bodyOf(node, 'else') !== undefined;
  const endings = readBranches(frame, branches, hasElse);
  if (endings[0] !== 'next') narrow(frame, first, false, frame.scope);
  return hasElse ? commonEnding(endings) : 'next';
}

function readLoop(frame: Frame, node: Node): void {
  const [first, source] = node.children;
  if (source) assignTo(frame, first!, element(frame.read(source)));
  else frame.read(first);
  readBranches(frame, [[narrow(frame, first!, true), () => frame.readBlock(node.body)]]);
  for (const { body } of node.clauses) readBranches(frame, [[frame.scope, () => frame.readBlock(body)]]);
}

/** Reads each `value` or `value as target` of a heading, and then the block. */
function readBinding(frame: Frame, { children, body }: Node, toBound: (value: Expr) => Expr): Ending {
  for (const item of children) {
    if (item.type === 'as') assignTo(frame, item.children[1]!, toBound(frame.read(item.children[0])));
    else frame.read(item);
  }
  return frame.readBlock(body);
}

function readTry(frame: Frame, node: Node): Ending {
  const bodyEnding = frame.readBlock(node.body);
  const readSuccess = (): Ending => {
    const ending = frame.readBlock(bodyOf(node, 'else'));
    return bodyEnding === 'next' ? ending : bodyEnding;
  };
  const branches: Branch[] = [[frame.scope, readSuccess]];
  for (const clause of node.clauses.filter(({ type }) => type === 'except')) {
    const toCaught = clause.mark === '*' ? (): Expr => builtin('ExceptionGroup') : instancesOf;
    branches.push([frame.scope, () => readBinding(frame, clause, toCaught)]);
  }
  const ending = commonEnding(readBranches(frame, branches, true));
  frame.readBlock(bodyOf(node, 'finally'));
  return ending;
}

/** The next statement may run however the block ends, since the manager may swallow an exception. */
function readWith(frame: Frame, node: Node): void {
  readBinding(frame, node, (manager) => {
    const isAsync = node.mark === 'async';
    return written(isAsync ? unwrap(call(member(manager, '__aenter__'))) : call(member(manager, '__enter__')), manager);
  });
}

/** Binds the captures of a pattern. Returns the class that it tests for, if it tests for one. */
function readPattern(frame: Frame, node: Node, subject: Expr): Expr | undefined {
  const { type, children } = node;
  if (type === 'parentheses') return readPattern(frame, children[0]!, subject);
  if (type === 'binary') {
    const classes = children.map((option) => readPattern(frame, option, subject));
    return classes.every((option) => option !== undefined) ? union(classes) : undefined;
  }
  if (type === 'as') {
    const tested = readPattern(frame, children[0]!, subject);
    assignTo(frame, children[1]!, tested ? instance(tested) : subject);
    return tested;
  }
  if (type === 'call' || type === 'attribute') {
    const path = dottedPath(frame, type === 'call' ? children[0]! : node);
    frame.facts.use(frame.author, node.line, path);
    if (type === 'attribute') return undefined;
    for (const field of children.slice(1)) {
      const [keyword, pattern = field] = field.type === 'keyword' ? field.children : [];
      readPattern(frame, pattern, keyword ? member(instance(path), keyword.text) : UNKNOWN);
    }
    return path;
  }
  if (type === 'name' && node.text !== '_') assignTo(frame, node, subject);
  const hasPositions = subject.op === 'tuple' && subject.operands.length === children.length;
  children.forEach((part, position) => {
    const item = hasPositions ? subject.operands[position]! : element(subject);
    readPattern(frame, part, type === 'list' || type === 'tuple' ? item : UNKNOWN);
  });
  return undefined;
}

function readMatch(frame: Frame, { children: [subject], body: cases }: Node): void {
  const value = frame.read(subject);
  const readCase = (entry: Scope, clause: Node): Ending => {
    if (clause.type !== 'case') return frame.readBlock([clause]);
    const tested = readPattern(frame, clause.children[0]!, value);
    if (tested && subject!.type === 'name') entry.bind(subject!.text, instance(tested));
    frame.read(clause.children[1]);
    return frame.readBlock(clause.body);
  };
  const branches = cases.map((clause): Branch => {
    const entry = new Scope(frame.scope);
    return [entry, () => readCase(entry, clause)];
  });
  readBranches(frame, branches);
}

function readReturn(frame: Frame, { children, line }: Node): Ending {
  const value = frame.read(children[0]);
  frame.returns.push(value);
  frame.facts.returns(frame.owner, line, value);
  return 'exit';
}

/** A clause that has lost the statement that it continued is read like this too. */
function readPlain(frame: Frame, node: Node): Ending {
  frame.read(node);
  if (node.type === 'assert') narrow(frame, node.children[0]!, true, frame.scope);
  frame.readBlock(node.body);
  return node.type === 'raise' ? 'exit' : 'next';
}

function readDeferred(frame: Frame, node: Node): Ending {
  if (node.mark === FORMULA) frame.formula = new Formula(frame.scope);
  const ending = frame.readBlock(node.expand!());
  frame.formula = undefined;
  return ending;
}

const DEFINITIONS = new Set(['def', 'class', 'type']);
const STATEMENTS: Record<string, (frame: Frame, node: Node) => Ending | void> = {
  deferred: readDeferred,
  if: readIf,
  for: readLoop,
  while: readLoop,
  try: readTry,
  with: readWith,
  match: readMatch,
  return: readReturn,
  break: () => 'jump',
  continue: () => 'jump',
  global: () => 'next',
  nonlocal: () => 'next',
  import: readImport,
  from: readFromImport,
  def: readFunction,
  class: readClass,
  type: (frame, node) => defineAlias(frame, node, node.children[0]!, node.children[2], node.children[1]),
};

const READERS = new Map(Object.entries(STATEMENTS));

export function readStatement(frame: Frame, node: Node): Ending | void {
  // A definition whose name is still to be typed is left out.
  if (DEFINITIONS.has(node.type) && node.children[0]!.type !== 'name') return;
  return (READERS.get(node.type) ?? readPlain)(frame, node);
}
