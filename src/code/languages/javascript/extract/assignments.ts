/** Assignments, which in JavaScript also declare members and put classes together from prototypes. */
import type * as ast from 'oxc-parser';
import { Flag, Namespace } from '../../../facts/declaration.ts';
import {
  declared,
  type Expr,
  instance,
  intersection,
  named,
  record,
  self,
  union,
  UNKNOWN,
} from '../../../facts/expr.ts';
import { isSpelledOut, joined, MAX_ITEMS, written } from '../../../facts/forms.ts';
import { isCapitalised } from '../../frame/scope.ts';
import { ScriptFlag } from '../conventions.ts';
import { functionIn, walkFunction } from './functions.ts';
import { declaredType } from './jsdoc.ts';
import { assignedExport } from './modules.ts';
import { dottedName, keyName, lastName, type MaybeNode, type Name, nameAt } from './nodes.ts';
import { noteNavigation } from './notations.ts';
import { heldAs, isPrimitive, isText, STRING, withChoice } from './values.ts';
import { type Binding, newBinding, type OpenClass, type Walk } from './walk.ts';

type MemberAssignment = ast.AssignmentExpression & { left: ast.MemberExpression };

/** How many assignments are believed about a variable that has no type. */
const MAX_OPTIONS = 4;
const MAKES_AN_OBJECT = new Set(['call', 'declared', 'instance']);

function widened(known: Expr, value: Expr): Expr {
  const options = known.op === 'union' ? known.operands : [known];
  return options.length < MAX_OPTIONS ? union([...options, value]) : known;
}

/** The type stays. A text is one more choice, and a place that has only a type takes the form of its first value. */
function reassigned(held: Expr, value: Expr): Expr {
  const isBareType = !held.form && (held.op === 'instance' || isPrimitive(held));
  if (isBareType) return isSpelledOut(value) ? heldAs(held, value) : held;
  return isText(value) ? withChoice(held, value) : held;
}

function assignVariable(walk: Walk, { left, right }: ast.AssignmentExpression, binding: Binding | undefined): Expr {
  const slot = walk.value(left);
  const value = walk.value(right, binding?.isOpen ? UNKNOWN : slot);
  if (binding?.declaration) {
    const declaration = walk.facts.at(binding.declaration);
    // A function that is put into it at run time is reached as a callback.
    if (binding.isOpen && value.op !== 'lambda') declaration.type = widened(declaration.type, value);
    else if (declaration.kind === 'variable') declaration.type = reassigned(declaration.type, value);
    walk.store(left, slot, value);
  } else if (binding?.isOpen) walk.settle(binding, widened(binding.value ?? UNKNOWN, value));
  else if (binding?.value) walk.settle(binding, reassigned(binding.value, value));
  return value;
}

/** `options.method = 'PUT'` gives a local object one more entry, or an entry one more choice. */
function addEntry(walk: Walk, binding: Binding | undefined, key: string, text: Expr): void {
  const form = binding?.value?.form ?? binding?.value;
  if (!binding?.value || form?.op !== 'record' || form.operands.length >= MAX_ITEMS) return;
  const old = form.operands.findLast((entry) => entry.text === key);
  // What a caller gives is overridden only as an exception.
  if (old?.operands[0]!.op === 'parameter') return;
  const entry = named(key, old ? withChoice(old.operands[0]!, text) : text);
  walk.settle(binding, written(binding.value, record([...form.operands.filter((other) => other !== old), entry])));
}

function assignPlainly(walk: Walk, node: MemberAssignment, isTypeKnown = true): Expr {
  const { object } = node.left;
  const slot = walk.value(node.left);
  const value = walk.store(node.left, slot, walk.value(node.right, isTypeKnown ? slot : UNKNOWN));
  if (slot.op !== 'member') return value;
  noteNavigation(walk, node, slot, value);
  if (object.type === 'Identifier' && isText(value)) addEntry(walk, walk.scope.find(object.name), slot.text, value);
  return value;
}

/** Declares what instances have. A function is a method, which a call on an untyped receiver may find. */
function declareMember(walk: Walk, parent: number, name: Name, span: ast.Span, value: ast.Node, flags = 0): number {
  const isMethod = functionIn(walk, value) !== undefined;
  const index = walk.declare(name, isMethod ? 'method' : 'field', parent, span, flags);
  if (isMethod) walk.facts.at(index).namespace = Namespace.Methods;
  return index;
}

/** In plain JavaScript, `this.x = …` is what declares a member. */
function assignOwnMember(walk: Walk, node: MemberAssignment, name: Name, openClass: OpenClass): Expr | undefined {
  const [{ right }, known] = [node, openClass.members.get(name.name)];
  if (known !== undefined) {
    const field = walk.facts.at(known);
    if (field.kind !== 'field') return undefined;
    const isTypeKnown = field.type !== UNKNOWN;
    const value = assignPlainly(walk, node, isTypeKnown);
    if (isTypeKnown) field.type = reassigned(field.type, value);
    // A field that is declared further down gets its own type later.
    else if (value.op !== 'lambda') field.type = value;
    return value;
  }
  // `this.run = this.run.bind(this)` declares nothing: the method is on the prototype, or inherited.
  const isBound =
    right.type === 'CallExpression' && right.callee.type === 'MemberExpression' && keyName(right.callee) === 'bind';
  if (walk.isTyped || isBound) return undefined;
  const index = declareMember(walk, openClass.index, name, node, right);
  openClass.members.set(name.name, index);
  if (functionIn(walk, right)) return walkFunction(walk, right, index, { self: walk.self, openClass });
  const type = declaredType(walk, undefined, node.start);
  const value = walk.value(right, type);
  walk.setType(index, heldAs(type, value));
  return walk.store(name, declared(index), value);
}

function withField(object: Expr, field: Expr): Expr {
  const [first, ...rest] = object.op === 'intersection' ? object.operands : [object];
  const parts = first!.op === 'record' ? [record([...first!.operands, field])] : [record([field]), first!];
  const extended = intersection([...parts, ...rest]);
  return object.form ? heldAs(extended, object) : extended;
}

/** `Dialog.Title = Title` or `api.load = function () {}`, on an object or a function that this file made. */
function addMember(walk: Walk, node: MemberAssignment, name: Name, holder: Binding): Expr | undefined {
  const owner = holder.declaration ? walk.facts.at(holder.declaration) : undefined;
  const isMethod = functionIn(walk, node.right) !== undefined;
  const method = (flags: number, receiver: Binding): Expr => {
    const index = walk.declare(name, 'method', holder.declaration || walk.owner, node, flags);
    return walkFunction(walk, node.right, index, { self: receiver });
  };
  if (owner && ['function', 'component', 'class'].includes(owner.kind)) {
    if (isMethod) return method(Flag.Static, holder);
    if (owner.kind === 'class' && walk.isTyped) return undefined;
    const index = walk.declare(name, 'field', holder.declaration, node, Flag.Static | Flag.Hidden);
    return walk.setType(index, walk.value(node.right));
  }

  const held = owner ? owner.type : holder.value;
  if (!held || owner?.kind === 'alias' || (!isMethod && !(walk.isAtTop && isCapitalised(name.name)))) return undefined;
  // Anything else may have the property already, which then holds a callback.
  const isMadeHere =
    held.op === 'record' || held.op === 'intersection' || (walk.isAtTop && MAKES_AN_OBJECT.has(held.op));
  if (!isMadeHere || (walk.isTyped && isMethod && held.op !== 'call')) return undefined;
  const value = isMethod ? method(ScriptFlag.Local, newBinding(holder.value)) : walk.value(node.right);
  const extended = withField(held, named(name.name, value));
  if (owner) owner.type = extended;
  else walk.settle(holder, extended);
  return value;
}

/** The `Type` of `Type.prototype`. */
function ownerOfPrototype(node: MaybeNode): ast.Expression | undefined {
  return node?.type === 'MemberExpression' && keyName(node) === 'prototype' && dottedName(node)
    ? node.object
    : undefined;
}

function declareExtension(walk: Walk, type: ast.Node, span: ast.Span, base?: ast.Node): number {
  const index = walk.declare(nameAt(lastName(type)!, type), 'extension', 0, span);
  walk.setType(index, instance(walk.pathValue(type)));
  if (base) walk.facts.at(index).bases = [instance(walk.pathValue(base))];
  return index;
}

function extend(walk: Walk, extension: number, name: Name, span: ast.Span, value: ast.Node, flags = 0): Expr {
  const index = declareMember(walk, extension, name, span, value, flags);
  if (!functionIn(walk, value)) return walk.setType(index, walk.value(value));
  return walkFunction(walk, value, index, { self: newBinding(self(extension)) });
}

function extendByObject(walk: Walk, extension: number, { properties }: ast.ObjectExpression): Expr {
  for (const node of properties) {
    const key = node.type === 'Property' ? keyName(node) : undefined;
    if (node.type === 'SpreadElement') walk.value(node.argument);
    else if (key === undefined || key === 'constructor') walk.value(node.value);
    else extend(walk, extension, nameAt(key, node.key), node, node.value, node.kind === 'get' ? Flag.Getter : 0);
  }
  return UNKNOWN;
}

/** `Type.prototype = …` gives it members, or the base of `Object.create(Base.prototype)` or of `new Base()`. */
function replacePrototype(walk: Walk, node: MemberAssignment, type: ast.Node): Expr {
  const { right } = node;
  if (right.type === 'ObjectExpression') return extendByObject(walk, declareExtension(walk, type, node), right);
  const isCreate = right.type === 'CallExpression' && dottedName(right.callee) === 'Object.create';
  const base = right.type === 'NewExpression' ? right.callee : isCreate && ownerOfPrototype(right.arguments[0]);
  if (base) declareExtension(walk, type, node, base);
  return walk.value(right);
}

/** Notes what a call does to a prototype. Returns its value if that took care of its arguments. */
export function prototypeCallValue(walk: Walk, node: ast.CallExpression, name: string): Expr | undefined {
  const [first, second, third] = node.arguments;
  if (walk.isTyped || !second || second.type === 'SpreadElement') return undefined;
  if (name === 'inherits' && dottedName(first)) declareExtension(walk, first!, node, second);
  const [type, base] = [ownerOfPrototype(first), ownerOfPrototype(second)];
  if (type && base && name === 'setPrototypeOf') declareExtension(walk, type, node, base);
  if (!type || name !== 'assign' || second.type !== 'ObjectExpression' || third) return undefined;
  return extendByObject(walk, declareExtension(walk, type, node), second);
}

/** Walks an assignment that declares a member. Undefined if it declares none. */
function assignedMember(walk: Walk, node: MemberAssignment): Expr | undefined {
  const { object, property } = node.left;
  const [replaced, extended, key] = [ownerOfPrototype(node.left), ownerOfPrototype(object), keyName(node.left)];
  if (replaced) return replacePrototype(walk, node, replaced);
  if (key === undefined) return undefined;
  const name = nameAt(key, property);
  // In TypeScript the class declares the member, and this only replaces it, as a test does.
  if (extended && key !== 'constructor' && !walk.isTyped) {
    return extend(walk, declareExtension(walk, extended, node), name, node, node.right);
  }
  if (object.type === 'ThisExpression' && walk.openClass && walk.self.value?.op === 'self') {
    return assignOwnMember(walk, node, name, walk.openClass);
  }
  const holder = object.type === 'Identifier' ? walk.scope.find(object.name) : undefined;
  return holder && addMember(walk, node, name, holder);
}

export function assignedValue(walk: Walk, node: ast.AssignmentExpression): Expr {
  const { left, operator } = node;
  const binding = left.type === 'Identifier' ? walk.scope.find(left.name) : undefined;
  const replaces = operator === '=' || operator === '??=' || operator === '||=';
  if (replaces && left.type === 'Identifier') return assignVariable(walk, node, binding);
  if (replaces && left.type === 'MemberExpression') {
    const assignment = node as MemberAssignment;
    return assignedExport(walk, node, left) ?? assignedMember(walk, assignment) ?? assignPlainly(walk, assignment);
  }
  const parts = [walk.value(left), walk.value(node.right)];
  const appends = operator === '+=' && binding?.value && !binding.declaration && parts.some(isText);
  if (appends) walk.settle(binding, joined(STRING, parts));
  return parts[1]!;
}
