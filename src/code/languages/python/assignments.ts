import {
  builtin,
  call,
  declared,
  element,
  type Expr,
  index,
  instance,
  member,
  name,
  named,
  special,
  UNKNOWN,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { readAnnotation, readTypeDefinition } from './annotations.ts';
import { ASSIGNMENT, PythonFlag, receiverOf, Special } from './conventions.ts';
import type { Frame } from './frame.ts';
import { readNamedLambda } from './functions.ts';
import { store } from './indirect-calls.ts';
import { isNumber, NUMBER, sumOf } from './literals.ts';
import { addVariable, readExportList } from './members.ts';
import { isText } from './strings.ts';
import type { Node } from './syntax/node.ts';

/** The assignment statement that a target belongs to, if it does, and its annotation or `UNKNOWN`. */
interface Assignment {
  statement?: Node;
  annotation: Expr;
}

function assignLocal(frame: Frame, local: string, value: Expr, { annotation }: Assignment): void {
  if (annotation !== UNKNOWN) {
    frame.annotations.set(local, annotation);
    return frame.bind(local, written(annotation, value));
  }
  const saysLittle = value.op === 'call' || value.op === 'builtin' || value.op === 'unknown';
  const declaredType = saysLittle && frame.annotations.get(local);
  frame.bind(local, declaredType ? written(special(Special.FirstKnown, [value, declaredType]), value) : value);
}

function assignVariable(home: Frame, target: Node, value: Expr, { statement, annotation }: Assignment): Expr {
  const annotated = home.annotations.has(target.text) && home.members.get(target.text);
  if (annotation !== UNKNOWN) home.annotations.set(target.text, annotation);
  if (annotated) return declared(annotated[0]!);
  return addVariable(home, target, annotation === UNKNOWN ? value : written(annotation, value), statement);
}

function assignName(frame: Frame, target: Node, value: Expr, assignment: Assignment): void {
  const { text, line } = target;
  const { facts } = frame;
  const home = frame.isGlobal(text) ? frame.module : frame;
  if (home.kind === 'function') return assignLocal(frame, text, value, assignment);

  const isEnumMember = facts.at(frame.owner).kind === 'enum' && !text.startsWith('_');
  const variable = assignVariable(home, target, isEnumMember ? instance(declared(frame.owner)) : value, assignment);
  if (home === frame) frame.bind(text, assignment.statement ? variable : value);
  else facts.use(frame.author, line, name(text, 0));
  store(frame, line, variable, value);
  if (facts.at(variable.at).flags & PythonFlag.Made && value.op === 'call') {
    facts.dispatch(variable.at, line, special(Special.Functions, [value]), 'callback');
  }
}

function assignAttribute(frame: Frame, target: Node, value: Expr, assignment: Assignment): void {
  const { facts, author } = frame;
  const [object, attribute] = [frame.read(target.children[0]), target.children[1]!];
  const { text, line } = attribute;
  if (text === '') return;
  const owner = frame.file.classes.get(receiverOf(object) ?? -1);
  const existing = owner?.members.get(text)?.[0];
  if (owner && (existing === undefined || facts.at(existing).kind !== 'method')) {
    assignVariable(owner, attribute, value, { statement: target, ...assignment });
  }
  if (object.op !== 'unknown' && (!owner || existing !== undefined)) facts.use(author, line, member(object, text));
  if (object.op !== 'unknown' && facts.at(frame.owner).name !== '__init__') {
    facts.notation(author, line, call(member(object, ASSIGNMENT), [named(text, UNKNOWN)]));
  }
  store(frame, target.line, member(object, text), value);
}

function destructure(frame: Frame, { children }: Node, value: Expr, assignment: Assignment): void {
  let isAfterRest = false;
  children.forEach((target, position) => {
    isAfterRest ||= target.type === '*';
    if (target.type === '*') return assignTo(frame, target.children[0]!, builtin('list', [element(value)]), assignment);
    if (isAfterRest || value.op === 'unknown') return assignTo(frame, target, UNKNOWN, assignment);
    const given = value.op === 'tuple' ? value.operands[position] : undefined;
    assignTo(frame, target, given ?? index(value, position), assignment);
  });
}

const TARGETS: Record<string, (frame: Frame, target: Node, value: Expr, assignment: Assignment) => void> = {
  name: assignName,
  attribute: assignAttribute,
  subscript: (frame, target, value) => store(frame, target.line, frame.read(target), value),
  parentheses: (frame, target, value, assignment) => assignTo(frame, target.children[0]!, value, assignment),
  tuple: destructure,
  list: destructure,
};

/** Binds the target of an assignment, a loop, a `with` or the like. */
export function assignTo(
  frame: Frame,
  target: Node,
  value: Expr,
  assignment: Assignment = { annotation: UNKNOWN },
): void {
  const assign = TARGETS[target.type];
  if (assign) assign(frame, target, value, assignment);
  else frame.read(target);
}

export function readAssignment(frame: Frame, statement: Node): Expr {
  const [left, right] = statement.children;
  if (left!.type === 'name' && right && frame.kind !== 'function') {
    if (left!.text === '__all__') readExportList(frame, right);
    if (right.type === 'lambda' && !statement.annotation) return readNamedLambda(frame, statement, left!, right);
    if (readTypeDefinition(frame, statement, left!, right)) return UNKNOWN;
  }
  const annotation = readAnnotation(frame, statement.annotation);
  const value = frame.read(right);
  assignTo(frame, left!, value, { statement, annotation });
  return value;
}

/** `x += y` is taken to leave the type of `x` alone. */
export function readAugmentedAssignment(frame: Frame, { children, line, mark }: Node): void {
  const [left, right] = children as [Node, Node];
  if (left.text === '__all__') readExportList(frame, right);
  const [old, added] = [frame.read(left), frame.read(right)];
  store(frame, line, old, added);
  if (left.type !== 'name' || mark !== '+=') return;
  if (frame.kind === 'function' && !frame.isGlobal(left.text)) {
    frame.scope.bind(left.text, isNumber(old) ? NUMBER : sumOf(old, old, added));
  } else if (frame.kind !== 'function' && frame.members.has(left.text) && !isText(added) && !isNumber(added)) {
    // What is added to a list of a module or a class is one more of its values. A text's first value is only its start.
    addVariable(frame, left, written(UNKNOWN, added));
  }
}
