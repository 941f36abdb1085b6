import {
  builtin,
  call,
  named,
  element,
  type Expr,
  index,
  instance,
  declared,
  member,
  name,
  special,
  UNKNOWN,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnnotation } from './annotations.ts';
import { readExpression, sumOf } from './expressions.ts';
import type { Frame } from './frame.ts';
import { readNamedLambda } from './functions.ts';
import { readExportList } from './imports.ts';
import { mayWrapFunction } from './indirect-calls.ts';
import { isNumber, NUMBER } from './literals.ts';
import { ASSIGNMENT, PythonFlag, Special } from './markers.ts';
import { addVariable } from './members.ts';
import { isText } from './strings.ts';
import { readTypeDefinition } from './type-aliases.ts';

/** The assignment statement that a target belongs to. */
interface Assignment {
  statement: SyntaxNode;
  /** `UNKNOWN` without an annotation. */
  annotation: Expr;
}

export function store(frame: Frame, line: number, slot: Expr, value: Expr): void {
  if (mayHoldFunction(value)) frame.facts.store(frame.author, line, slot, value);
  // A call of a made variable ends at it, and the variable leads on by itself.
  const isMade = slot.op === 'declared' && (frame.facts.at(slot.at).flags & PythonFlag.Made) !== 0;
  if (!isMade && mayWrapFunction(value))
    frame.facts.store(frame.author, line, slot, special(Special.Functions, [value]));
}

function assignLocal(frame: Frame, local: string, value: Expr, annotation: Expr): void {
  if (annotation !== UNKNOWN) {
    frame.annotations.set(local, annotation);
    return frame.bind(local, written(annotation, value));
  }
  const declaredType = frame.annotations.get(local);
  const saysLittle = value.op === 'call' || value.op === 'builtin' || value.op === 'unknown';
  frame.bind(
    local,
    declaredType && saysLittle ? written(special(Special.FirstKnown, [value, declaredType]), value) : value,
  );
}

function assignVariable(home: Frame, target: SyntaxNode, value: Expr, assignment: Assignment | undefined): Expr {
  const annotation = assignment?.annotation ?? UNKNOWN;
  const type = annotation === UNKNOWN ? value : written(annotation, value);
  const variable = addVariable(home, { name: target, statement: assignment?.statement, type });
  if (annotation !== UNKNOWN) home.annotations.set(target.text, annotation);
  return variable;
}

function assignName(frame: Frame, target: SyntaxNode, value: Expr, assignment: Assignment | undefined): void {
  const { text, line } = target;
  const isGlobal = frame.isGlobal(text);
  if (frame.kind === 'function' && !isGlobal) return assignLocal(frame, text, value, assignment?.annotation ?? UNKNOWN);

  const isEnumMember = frame.facts.at(frame.owner).kind === 'enum' && !text.startsWith('_');
  const home = isGlobal ? frame.module : frame;
  const variable = assignVariable(home, target, isEnumMember ? instance(declared(frame.owner)) : value, assignment);
  if (home === frame) frame.bind(text, assignment ? variable : value);
  else frame.facts.use(frame.author, line, name(text, 0));
  store(frame, line, variable, value);
  if (frame.facts.at(variable.at).flags & PythonFlag.Made && value.op === 'call') {
    frame.facts.dispatch(variable.at, line, special(Special.Functions, [value]), 'callback');
  }
}

/** The class that an attribute of `self` or of `cls` belongs to. */
function classOwning(frame: Frame, object: Expr): Frame | undefined {
  const receiver = object.text === Special.ClassOf && object.op === 'special' ? object.operands[0]! : object;
  return receiver.op === 'self' ? frame.file.classes.get(receiver.at) : undefined;
}

function assignAttribute(frame: Frame, target: SyntaxNode, value: Expr, assignment: Assignment | undefined): void {
  const attribute = target.field('attribute');
  const object = readExpression(frame, target.field('object'));
  if (!attribute) return;
  const owner = classOwning(frame, object);
  const [existing] = owner?.members.get(attribute.text) ?? [];
  if (owner && (existing === undefined || frame.facts.at(existing).kind !== 'method')) {
    assignVariable(owner, attribute, value, assignment ?? { statement: target, annotation: UNKNOWN });
  }
  const slot = member(object, attribute.text);
  if (object.op !== 'unknown' && (!owner || existing !== undefined))
    frame.facts.use(frame.author, attribute.line, slot);
  if (object.op !== 'unknown' && frame.facts.at(frame.owner).name !== '__init__') {
    frame.facts.notation(
      frame.author,
      attribute.line,
      call(member(object, ASSIGNMENT), [named(attribute.text, UNKNOWN)]),
    );
  }
  store(frame, target.line, slot, value);
}

function destructure(frame: Frame, pattern: SyntaxNode, value: Expr, assignment: Assignment | undefined): void {
  let isAfterRest = false;
  pattern.children.forEach((target, position) => {
    if (target.type === 'list_splat_pattern' || target.type === 'list_splat') {
      isAfterRest = true;
      return assignTo(frame, target.children[0], builtin('list', [element(value)]), assignment);
    }
    const given = value.op === 'tuple' && !isAfterRest ? value.operands[position] : undefined;
    const item = value.op === 'unknown' || isAfterRest ? UNKNOWN : index(value, position);
    assignTo(frame, target, given ?? item, assignment);
  });
}

/** Binds the target of an assignment, a loop, a `with` or the like. */
export function assignTo(frame: Frame, target: SyntaxNode | undefined, value: Expr, assignment?: Assignment): void {
  if (!target || target.end === target.start) return;
  switch (target.type) {
    case 'identifier':
      return assignName(frame, target, value, assignment);
    case 'attribute':
      return assignAttribute(frame, target, value, assignment);
    case 'subscript':
      return store(frame, target.line, readExpression(frame, target), value);
    case 'parenthesized_expression':
      return assignTo(frame, target.children[0], value, assignment);
    default:
      return destructure(frame, target, value, assignment);
  }
}

export function readAssignment(frame: Frame, node: SyntaxNode): Expr {
  const [left, right, type] = [node.field('left'), node.field('right'), node.field('type')];
  if (left?.type === 'identifier' && right) {
    if (left.text === '__all__') readExportList(frame, right);
    if (right.type === 'lambda' && !type && frame.kind !== 'function') return readNamedLambda(frame, left, right, node);
    if (readTypeDefinition(frame, left, type, right)) return UNKNOWN;
  }
  const annotation = readAnnotation(frame, type);
  const value = readExpression(frame, right);
  assignTo(frame, left, value, { statement: node, annotation });
  return value;
}

/** What is added to a list of a module or a class is one more of its values. A text's first value is only its start. */
function noteSum(frame: Frame, target: SyntaxNode, old: Expr, added: Expr): void {
  if (frame.kind === 'function' && !frame.isGlobal(target.text)) {
    frame.scope.bind(target.text, isNumber(old) ? NUMBER : sumOf(old, old, added));
  } else if (frame.kind !== 'function' && frame.members.has(target.text) && !isText(added) && !isNumber(added)) {
    addVariable(frame, { name: target, statement: undefined, type: written(UNKNOWN, added), isAddition: true });
  }
}

/** `x += y` is taken to leave the type of `x` alone. */
export function readAugmentedAssignment(frame: Frame, node: SyntaxNode): void {
  const [left, right] = [node.field('left'), node.field('right')];
  if (right && left?.text === '__all__') readExportList(frame, right);
  const [old, added] = [readExpression(frame, left), readExpression(frame, right)];
  store(frame, node.line, old, added);
  if (left?.type === 'identifier' && /^\w+\s*\+=/.test(node.text)) noteSum(frame, left, old, added);
}
