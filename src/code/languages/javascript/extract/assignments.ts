import type { AssignmentExpression, Expression, MemberExpression } from 'oxc-parser';
import { Flag, Namespace } from '../../../facts/declaration.ts';
import { declared, type Expr, intersection, named, record, union, UNKNOWN } from '../../../facts/expr.ts';
import { isSpelledOut, joined, written } from '../../../facts/forms.ts';
import { ScriptFlag } from '../conventions.ts';
import { assignedExport } from './commonjs.ts';
import { valueOf } from './expressions.ts';
import { walkFunctionValue } from './functions.ts';
import { documentedType } from './jsdoc.ts';
import { isCapitalised, keyName, type Name, nameAt } from './nodes.ts';
import { noteNavigation } from './notations.ts';
import { heldAs, isPrimitive, STRING } from './primitives.ts';
import { assignedPrototype } from './prototypes.ts';
import { type Binding, newBinding } from './scope.ts';
import { isText, withChoice } from './texts.ts';
import type { OpenClass, Walk } from './walk.ts';
import { functionValueOf } from './wrappers.ts';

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

function appendToVariable(walk: Walk, node: AssignmentExpression, target: Expression & Name): Expr {
  const [held, value] = [valueOf(walk, target), valueOf(walk, node.right)];
  const binding = walk.scope.findValue(target.name);
  if (binding?.value && !binding.declaration && (isText(held) || isText(value)))
    walk.settle(binding, joined(STRING, [held, value]));
  return value;
}

function assignVariable(walk: Walk, node: AssignmentExpression, target: Expression & Name): Expr {
  const binding = walk.scope.findValue(target.name);
  const slot = valueOf(walk, target);
  const value = valueOf(walk, node.right, binding?.isOpen ? UNKNOWN : slot);
  if (binding?.declaration) {
    const declaration = walk.facts.at(binding.declaration);
    // A function that is put into it at run time is reached as a callback.
    if (binding.isOpen && value.op !== 'lambda') declaration.type = widened(declaration.type, value);
    else if (declaration.kind === 'variable') declaration.type = reassigned(declaration.type, value);
    walk.store(target, slot, value);
  } else if (binding?.isOpen) walk.settle(binding, widened(binding.value ?? UNKNOWN, value));
  else if (binding?.value) walk.settle(binding, reassigned(binding.value, value));
  return value;
}

/** In plain JavaScript, `this.x = …` is what declares a member. */
function declareOwnMember(
  walk: Walk,
  node: AssignmentExpression,
  name: Name,
  { index: parent, members }: OpenClass,
): Expr {
  const defined = functionValueOf(walk, node.right);
  const index = walk.declare(name, defined ? 'method' : 'field', parent, { span: node, flags: 0 });
  members.set(name.name, index);
  if (defined) {
    walk.facts.at(index).namespace = Namespace.Methods;
    return walkFunctionValue(walk, index, defined, { self: walk.self, openClass: walk.openClass, docsAt: node.start });
  }
  const type = documentedType(walk, node.start);
  const value = valueOf(walk, node.right, type);
  walk.facts.at(index).type = heldAs(type, value);
  walk.store(name, declared(index), value);
  return value;
}

function isBindCall(node: Expression): boolean {
  const callee = node.type === 'CallExpression' ? node.callee : undefined;
  return callee?.type === 'MemberExpression' && keyName(callee.property, callee.computed) === 'bind';
}

function assignOwnMember(walk: Walk, node: AssignmentExpression, name: Name, openClass: OpenClass): Expr | undefined {
  const index = openClass.members.get(name.name);
  // `this.run = this.run.bind(this)` declares nothing: the method is on the prototype, or inherited.
  if (index === undefined)
    return walk.isTyped || isBindCall(node.right) ? undefined : declareOwnMember(walk, node, name, openClass);
  const field = walk.facts.at(index);
  if (field.kind !== 'field') return undefined;
  const isTypeKnown = field.type !== UNKNOWN;
  const value = assignPlainly(walk, node, node.left as MemberExpression, isTypeKnown);
  if (isTypeKnown) field.type = reassigned(field.type, value);
  // A field that is declared further down gets its own type later.
  else if (value.op !== 'lambda') field.type = value;
  return value;
}

/** `Dialog.Title = Title` or `api.load = function () {}`, on an object or a function that this file made. */
function addMember(walk: Walk, node: AssignmentExpression, name: Name, holder: Binding): Expr | undefined {
  const owner = holder.declaration ? walk.facts.at(holder.declaration) : undefined;
  const defined = functionValueOf(walk, node.right);
  if (owner && ['function', 'component', 'class'].includes(owner.kind)) {
    if (!defined && owner.kind === 'class' && walk.isTyped) return undefined;
    const flags = defined ? Flag.Static : Flag.Static | Flag.Hidden;
    const index = walk.declare(name, defined ? 'method' : 'field', holder.declaration, { span: node, flags });
    if (defined) return walkFunctionValue(walk, index, defined, { self: holder, docsAt: node.start });
    return (walk.facts.at(index).type = valueOf(walk, node.right));
  }

  const held = owner ? owner.type : holder.value;
  if (!held || owner?.kind === 'alias' || (!defined && !(walk.isAtTop && isCapitalised(name.name)))) return undefined;
  // Anything else may have the property already, which then holds a callback.
  const isMadeHere =
    held.op === 'record' || held.op === 'intersection' || (walk.isAtTop && MAKES_AN_OBJECT.has(held.op));
  if (!isMadeHere || (walk.isTyped && defined && held.op !== 'call')) return undefined;
  let value: Expr;
  if (defined) {
    const index = walk.declare(name, 'method', holder.declaration || walk.owner, {
      span: node,
      flags: ScriptFlag.Local,
    });
    value = walkFunctionValue(walk, index, defined, { self: newBinding(holder.value), docsAt: node.start });
  } else value = valueOf(walk, node.right);
  const extended = withField(held, named(name.name, value));
  if (owner) owner.type = extended;
  else walk.settle(holder, extended);
  return value;
}

function withField(object: Expr, field: Expr): Expr {
  const [first, ...rest] = object.op === 'intersection' ? object.operands : [object];
  const parts = first!.op === 'record' ? [record([...first!.operands, field])] : [record([field]), first!];
  const extended = intersection([...parts, ...rest]);
  return object.form ? heldAs(extended, object) : extended;
}

function assignPlainly(walk: Walk, node: AssignmentExpression, target: MemberExpression, isTypeKnown = true): Expr {
  const slot = valueOf(walk, target);
  const value = valueOf(walk, node.right, isTypeKnown ? slot : UNKNOWN);
  walk.store(target, slot, value);
  if (slot.op !== 'member') return value;
  noteNavigation(walk, node, slot, value);
  if (target.object.type === 'Identifier' && isText(value)) addEntry(walk, target.object.name, slot.text, value);
  return value;
}

/** `options.method = 'PUT'` gives a local object one more entry, or an entry one more choice. */
function addEntry(walk: Walk, variable: string, key: string, text: Expr): void {
  const binding = walk.scope.findValue(variable);
  const object = binding?.value;
  const form = object?.form ?? object;
  if (!binding || !object || form?.op !== 'record') return;
  const old = form.operands.findLast((entry) => entry.text === key);
  // What a caller gives is overridden only as an exception.
  if (old?.operands[0]!.op === 'parameter') return;
  const entry = named(key, old ? withChoice(old.operands[0]!, text) : text);
  walk.settle(binding, written(object, record([...form.operands.filter((other) => other !== old), entry])));
}

function assignMember(walk: Walk, node: AssignmentExpression, target: MemberExpression): Expr {
  const { object, property } = target;
  const key = keyName(property, target.computed);
  let value = assignedExport(walk, node) ?? assignedPrototype(walk, node, target);
  if (value || key === undefined) return value ?? assignPlainly(walk, node, target);

  if (object.type === 'ThisExpression' && walk.openClass && walk.self.value?.op === 'self') {
    value = assignOwnMember(walk, node, nameAt(key, property), walk.openClass);
  } else if (object.type === 'Identifier') {
    const holder = walk.scope.findValue(object.name);
    value = holder && addMember(walk, node, nameAt(key, property), holder);
  }
  return value ?? assignPlainly(walk, node, target);
}

export function assignedValue(walk: Walk, node: AssignmentExpression): Expr {
  const { left, operator } = node;
  const replaces = operator === '=' || operator === '??=' || operator === '||=';
  if (replaces && left.type === 'Identifier') return assignVariable(walk, node, left);
  if (replaces && left.type === 'MemberExpression') return assignMember(walk, node, left);
  if (operator === '+=' && left.type === 'Identifier') return appendToVariable(walk, node, left);
  if (left.type !== 'ArrayPattern' && left.type !== 'ObjectPattern') valueOf(walk, left);
  return valueOf(walk, node.right);
}
