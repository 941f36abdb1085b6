import { appended, listOfLength, NONE } from '../../base/collections.ts';
import { Protocol, Space } from '../facts/expr.ts';
import { asAncestor } from './ancestry.ts';
import { resultOfCallable } from './calls.ts';
import { declaredTypeOf, partOf, settle, valueOf } from './evaluate.ts';
import type { Linker } from './linker.ts';
import { findMember, protocolOf } from './members.ts';
import type { Entity } from './unit.ts';
import {
  type Binding,
  external,
  genericInstance,
  type Instance,
  instanceValue,
  isNullable,
  optionsOf,
  SELF,
  type TypeVariable,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
  withBindings,
  withNullable,
} from './value.ts';

/** Type arguments nested deeper than this are given up, which keeps a chain of generic calls from growing its type. */
const MAX_NESTING = 5;
const MAX_BINDINGS = 12;

function bindAll(values: readonly Value[], binding: Binding, nesting: number): Value[] {
  const bound = listOfLength<Value>(values.length);
  for (let i = 0; i < bound.length; i++) bound[i] = bind(values[i]!, binding, nesting + 1);
  return bound;
}

function bind(value: Value, binding: Binding, nesting: number): Value {
  if (nesting > MAX_NESTING) return UNKNOWN_VALUE;
  switch (value.kind) {
    case 'variable': {
      if (value.owner !== binding.owner) return value;
      const bound = (value.position === SELF ? binding.self : binding.args[value.position]) ?? value;
      return isNullable(value) ? withNullable(bound, true) : bound;
    }
    case 'instance':
      return value.args.length === 0 ? value : instanceValue(value.type, bindAll(value.args, binding, nesting));
    case 'external':
      return value.args.length === 0 ? value : external(value.name, bindAll(value.args, binding, nesting));
    case 'union':
      return unionOf(bindAll(value.items, binding, nesting));
    case 'tuple':
    case 'intersection':
      return { kind: value.kind, items: bindAll(value.items, binding, nesting) };
    case 'symbols':
    case 'record':
    case 'function':
      return value.bindings.length >= MAX_BINDINGS ? value : withBindings(value, appended(value.bindings, binding));
    default:
      return value;
  }
}

export function substitute(value: Value, bindings: readonly Binding[]): Value {
  let result = value;
  for (const binding of bindings) {
    if (binding.args.length > 0 || binding.self) result = bind(result, binding, 0);
  }
  return result;
}

/** What is known of a type variable: the type itself for `Self`, else the bound. */
export function boundOf(linker: Linker, { owner, position }: TypeVariable): Value {
  if (position === SELF) return owner.kind === 'extension' ? declaredTypeOf(linker, owner) : genericInstance(owner);
  const bound = owner.declaration.typeParameters[position];
  return bound ? valueOf(linker, bound, owner.unit) : UNKNOWN_VALUE;
}

/** `value`, or for a type variable the nearest bound that is none. */
export function withoutVariable(linker: Linker, value: Value): Value {
  let current = value;
  for (let step = 0; current.kind === 'variable'; step++) {
    current = step < MAX_NESTING ? boundOf(linker, current) : UNKNOWN_VALUE;
  }
  return current;
}

/** Binds the type parameters of a type, or of one of its extensions, for a value of that type. */
export function bindingOfPart(linker: Linker, part: Entity, value: Value, self: Value | undefined): Binding {
  if (part.kind !== 'extension') return { owner: part, args: value.kind === 'instance' ? value.args : NONE, self };
  const args: (Value | undefined)[] = [];
  if (part.declaration.typeParameters.length > 0) infer(linker, declaredTypeOf(linker, part), value, part, args);
  return { owner: part, args, self };
}

/** Whether `pattern` may hold a type parameter of `owner` that `args` doesn't settle yet. */
export function isOpen(pattern: Value | undefined, owner: Entity, args: readonly (Value | undefined)[]): boolean {
  switch (pattern?.kind) {
    case 'variable':
      return pattern.owner === owner && pattern.position !== SELF && args[pattern.position] === undefined;
    case 'instance':
    case 'external':
      return pattern.args.some((arg) => isOpen(arg, owner, args));
    case 'tuple':
    case 'union':
    case 'intersection':
      return pattern.items.some((item) => isOpen(item, owner, args));
    case 'record':
    case 'function':
      // What is written in another file can only have been given them as type arguments.
      if (pattern.unit === owner.unit) return owner.declaration.typeParameters.some((_, i) => args[i] === undefined);
      return pattern.bindings.some((binding) => binding.args.some((arg) => isOpen(arg, owner, args)));
    default:
      return false;
  }
}

/** Fills `args` with what `owner`'s type parameters must be for `actual` to match `pattern`. The first finding stays. */
export function infer(
  linker: Linker,
  pattern: Value,
  actual: Value,
  owner: Entity,
  args: (Value | undefined)[],
  nesting = 0,
): void {
  if (actual.kind === 'unknown' || nesting > MAX_NESTING || !isOpen(pattern, owner, args)) return;
  const match = (part: Value, value: Value | undefined): void => {
    if (value) infer(linker, part, settle(linker, value), owner, args, nesting + 1);
  };
  const matchAll = (parts: readonly Value[], values: readonly Value[]): void =>
    parts.forEach((part, i) => match(part, values[i]));

  switch (pattern.kind) {
    case 'variable':
      if (pattern.owner !== owner || pattern.position === SELF) return;
      args[pattern.position] ??= isNullable(pattern) ? withNullable(actual, false) : actual;
      return;
    case 'union':
    case 'intersection':
      // In `T | Promise<T>`, the bare variable would match anything.
      for (const part of pattern.items) if (part.kind !== 'variable') match(part, actual);
      for (const part of pattern.items) if (part.kind === 'variable') match(part, actual);
      return;
    case 'tuple':
      return actual.kind === 'tuple' ? matchAll(pattern.items, actual.items) : undefined;
    case 'external':
      return actual.kind === 'external' ? matchAll(pattern.args, actual.args) : undefined;
    case 'function':
      return match(partOf(linker, pattern, pattern.expr.operands[0]), resultOfCallable(linker, actual, pattern.unit));
    case 'record':
      for (const field of pattern.expr.operands) {
        const use = { name: field.text, space: Space.Value, scope: owner };
        match(partOf(linker, pattern, field), findMember(linker, actual, use));
      }
      return;
    case 'instance':
      if (pattern.args.length > 0) matchInstance(linker, pattern, withoutVariable(linker, actual), match);
      return;
    default:
  }
}

function matchInstance(
  linker: Linker,
  pattern: Instance,
  actual: Value,
  match: (part: Value, value: Value | undefined) => void,
): void {
  const { unit } = pattern.type;
  for (const option of optionsOf(actual)) {
    const same = option.kind === 'instance' ? asAncestor(linker, option, pattern.type) : undefined;
    if (same) {
      pattern.args.forEach((arg, i) => match(arg, same.args[i]));
    } else if (option.kind === 'function' || option.kind === 'symbols') {
      // A lambda or a method reference, passed for a functional interface.
      match(resultOfCallable(linker, pattern, unit), resultOfCallable(linker, option, unit));
    } else if (unit.isBuiltin) {
      const element = protocolOf(linker, pattern, Protocol.Element, unit);
      if (element) match(element, protocolOf(linker, option, Protocol.Element, unit));
    }
  }
}
