import { NONE } from '../../base/collections.ts';
import type { Expr } from '../facts/expr.ts';
import type { Entity, Unit } from './unit.ts';

/** Gives the type parameters of `owner`, and its `Self`, their values. */
export interface Binding {
  readonly owner: Entity;
  readonly args: readonly (Value | undefined)[];
  readonly self: Value | undefined;
}

/** Declarations that a name led to: a function's overloads, a class as such, a variable, a module's file. */
export interface Symbols {
  readonly kind: 'symbols';
  readonly entities: readonly Entity[];
  /** The value that they are members of. A static member has none. */
  readonly receiver: Value | undefined;
  /** Applied in order to the types that they declare. */
  readonly bindings: readonly Binding[];
  readonly typeArgs: readonly Value[];
}

export interface Instance {
  readonly kind: 'instance';
  readonly type: Entity;
  readonly args: readonly Value[];
}

/** Known to lie outside the project, unlike `unknown`. `name` is its simple name, where one is known. */
export interface External {
  readonly kind: 'external';
  readonly name: string;
  readonly args: readonly Value[];
}

export interface TypeVariable {
  readonly kind: 'variable';
  readonly owner: Entity;
  /** `SELF`, or a position among the owner's type parameters. */
  readonly position: number;
}

/** A record or a function type. Its parts are evaluated on demand, since they often mention the whole. */
export interface Deferred {
  readonly kind: 'record' | 'function';
  readonly expr: Expr;
  readonly unit: Unit;
  readonly bindings: readonly Binding[];
}

export interface Compound {
  readonly kind: 'tuple' | 'union' | 'intersection';
  readonly items: readonly Value[];
}

/** A package or namespace that spans files. Only the language's rules know its members. */
export interface NamespaceValue {
  readonly kind: 'namespace';
  readonly name: string;
}

export type Value =
  | { readonly kind: 'unknown' }
  | { readonly kind: 'super'; readonly owner: Entity }
  | External
  | Symbols
  | Instance
  | TypeVariable
  | Deferred
  | Compound
  | NamespaceValue;

export const SELF = -1;
const MAX_UNION = 16;

export const UNKNOWN_VALUE: Value = { kind: 'unknown' };
export const EXTERNAL: Value = external('');

export function external(name: string, args: readonly Value[] = NONE): External {
  return { kind: 'external', name, args };
}

export function namespaceValue(name: string): NamespaceValue {
  return { kind: 'namespace', name };
}

export function symbols(entities: readonly Entity[], receiver?: Value, bindings: readonly Binding[] = NONE): Symbols {
  return { kind: 'symbols', entities, receiver, bindings, typeArgs: NONE };
}

export function withTypeArgs({ entities, receiver, bindings }: Symbols, typeArgs: readonly Value[]): Symbols {
  return { kind: 'symbols', entities, receiver, bindings, typeArgs };
}

export function withBindings(value: Symbols | Deferred, bindings: readonly Binding[]): Value {
  if (value.kind !== 'symbols') return { kind: value.kind, expr: value.expr, unit: value.unit, bindings };
  return { kind: 'symbols', entities: value.entities, receiver: value.receiver, bindings, typeArgs: value.typeArgs };
}

/** Undefined if there are none, so that a lookup can go on. */
export function someOf(entities: readonly Entity[], receiver?: Value): Symbols | undefined {
  return entities.length > 0 ? symbols(entities, receiver) : undefined;
}

/** An instance's type as such, with its arguments. Any other value stays as it is. */
export function typeNamedBy(value: Value): Value {
  return value.kind === 'instance' ? withTypeArgs(symbols([value.type]), value.args) : value;
}

export function instanceValue(type: Entity, args: readonly Value[] = NONE): Instance {
  return { kind: 'instance', type, args };
}

export function typeVariable(owner: Entity, position: number): TypeVariable {
  return { kind: 'variable', owner, position };
}

/** `T?` is read as `T`, with a mark for languages in which overloads may differ in that alone. */
export function isNullable(value: Value): boolean {
  return 'isNullable' in value && value.isNullable === true;
}

export function withNullable(value: Value, mark: boolean): Value {
  const isType = value.kind === 'instance' || value.kind === 'external' || value.kind === 'variable';
  return isType && isNullable(value) !== mark ? Object.assign({ ...value }, { isNullable: mark }) : value;
}

/** A type as its own body sees it: with its type parameters as the arguments. */
export function genericInstance(type: Entity): Instance {
  const { typeParameters } = type.declaration;
  if (typeParameters.length === 0) return instanceValue(type);
  return instanceValue(
    type,
    typeParameters.map((_, position) => typeVariable(type, position)),
  );
}

function areSameValues(a: readonly Value[], b: readonly Value[], depth: number): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length && depth > 0; i++) if (!isSameValue(a[i]!, b[i]!, depth - 1)) return false;
  return true;
}

function areSameEntities(a: readonly Entity[], b: readonly Entity[]): boolean {
  return a.length === b.length && a.every((entity, i) => entity === b[i]);
}

/** By structure, never by identity, which would depend on what happened to be memoised. */
export function isSameValue(a: Value, b: Value, depth = 3): boolean {
  switch (a.kind) {
    case 'instance':
      return b.kind === a.kind && a.type === b.type && areSameValues(a.args, b.args, depth);
    case 'external':
      return b.kind === a.kind && a.name === b.name && areSameValues(a.args, b.args, depth);
    case 'symbols':
      return b.kind === a.kind && areSameEntities(a.entities, b.entities);
    case 'variable':
      return b.kind === a.kind && a.owner === b.owner && a.position === b.position;
    case 'namespace':
      return b.kind === a.kind && a.name === b.name;
    case 'tuple':
    case 'union':
    case 'intersection':
      return b.kind === a.kind && areSameValues(a.items, b.items, depth);
    default:
      return false;
  }
}

/** Flat, without repeats, and without `unknown`: what is known of some options is worth more than nothing. */
export function unionOf(values: readonly Value[]): Value {
  if (values.length === 1) return values[0]!;
  const items: Value[] = [];
  for (const value of values) {
    if (value.kind === 'union') for (const option of value.items) addOption(items, option);
    else addOption(items, value);
  }
  return items.length > 1 ? { kind: 'union', items: items.slice() } : (items[0] ?? UNKNOWN_VALUE);
}

function addOption(items: Value[], option: Value): void {
  if (option.kind === 'unknown' || items.length === MAX_UNION) return;
  for (const item of items) if (isSameValue(item, option)) return;
  items.push(option);
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === 'union' ? value.items : [value];
}

export function entitiesOf(value: Value): readonly Entity[] {
  if (value.kind === 'union') return value.items.flatMap(entitiesOf);
  return value.kind === 'symbols' ? value.entities : NONE;
}

/** The declared types of those values that are instances. */
export function typesAmong(values: readonly Value[]): Entity[] {
  return values.flatMap((value) => (value.kind === 'instance' ? value.type : NONE));
}

/** Whether nothing is known of a value's type. */
export function isOpaque(value: Value): boolean {
  return value.kind === 'unknown' || (value.kind === 'external' && value.name === '');
}

/** The name of a value's type if that is built in, and otherwise nothing. */
export function builtinName(value: Value): string {
  return value.kind === 'instance' && value.type.unit.isBuiltin ? value.type.name : '';
}
