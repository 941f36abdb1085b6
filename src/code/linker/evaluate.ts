import { listOfLength, NONE, preferring } from '../../base/collections.ts';
import { Flag } from '../facts/declaration.ts';
import { type Expr, Protocol, type Space } from '../facts/expr.ts';
import { expectedArgument, parameterOfCallable, resultOfCall } from './calls.ts';
import { substitute } from './generics.ts';
import { cached, type Linker } from './linker.ts';
import { memberOf, protocolOf } from './members.ts';
import type { MemoEntry } from './memo.ts';
import { builtinNamed, lexicalName } from './names.ts';
import type { NameUse } from './rules.ts';
import type { Entity, Unit } from './unit.ts';
import {
  type Compound,
  type Deferred,
  external,
  instanceValue,
  optionsOf,
  SELF,
  symbols,
  type Symbols,
  typeVariable,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
  withTypeArgs,
} from './value.ts';

/** Whether it takes no other evaluation, so that remembering its value would cost more than finding it again. */
function isImmediate({ op, at }: Expr, unit: Unit): boolean {
  if (op === 'declared') return unit.declarations[at]!.kind !== 'alias';
  return op === 'self' || op === 'typeParameter' || op === 'lambda' || op === 'record' || op === 'signature';
}

/** What an expression of `unit` denotes. A variable's name gives the variable; `valueOf` gives what it holds. */
export function evaluate(linker: Linker, expr: Expr, unit: Unit): Value {
  const { memo } = linker;
  const known = expr.note as MemoEntry<Expr, Value> | number | null | undefined;
  // A copy of an expression has the note of its original.
  if (typeof known === 'object' && known?.key === expr && memo.reuses(known)) return known.result;
  if (expr.op === 'unknown') return UNKNOWN_VALUE;
  if (isImmediate(expr, unit)) return compute(linker, expr, unit);
  // One that was not decoded may be shared by files and by linkers.
  if (typeof known !== 'object') return memo.remember(unit.values, expr, UNKNOWN_VALUE, compute, linker, expr, unit);
  const entry = memo.open(expr, UNKNOWN_VALUE);
  return entry ? memo.fill((expr.note = entry), compute, linker, expr, unit) : UNKNOWN_VALUE;
}

export function valueOf(linker: Linker, expr: Expr, unit: Unit): Value {
  return settle(linker, evaluate(linker, expr, unit));
}

/** What a variable holds or a function returns, in terms of its own type parameters. */
export const declaredTypeOf = cached(UNKNOWN_VALUE, (linker, entity: Entity): Value =>
  valueOf(linker, entity.declaration.type, entity.unit),
);

/** Replaces variables and fields by what they hold. */
export function settle(linker: Linker, value: Value): Value {
  if (value.kind !== 'symbols') return value.kind === 'union' ? settleUnion(linker, value) : value;
  if (value.entities.length !== 1) return settleSeveral(linker, value);
  const entity = value.entities[0]!;
  return entity.isData ? substitute(declaredTypeOf(linker, entity), value.bindings) : value;
}

function settleUnion(linker: Linker, { items }: Compound): Value {
  return unionOf(items.map((option) => settle(linker, option)));
}

function settleSeveral(linker: Linker, value: Symbols): Value {
  if (!value.entities.some((entity) => entity.isData)) return value;
  const held = value.entities
    .filter((entity) => entity.isData)
    .map((entity) => substitute(declaredTypeOf(linker, entity), value.bindings));
  const others = value.entities.filter((entity) => entity.isFunction || entity.kind === 'class');
  return unionOf(others.length > 0 ? [...held, { ...value, entities: others }] : held);
}

/** Evaluates a part of a record or of a function type. */
export function partOf(linker: Linker, whole: Deferred, part: Expr | undefined): Value {
  return part ? substitute(evaluate(linker, part, whole.unit), whole.bindings) : UNKNOWN_VALUE;
}

/** A value of the type that `type` names. */
export function instanceOf(linker: Linker, type: Value, args: readonly Value[]): Value {
  switch (type.kind) {
    case 'symbols':
      return instanceOfDeclared(linker, type, args.length > 0 ? args : type.typeArgs);
    case 'union':
      return unionOf(type.items.map((option) => instanceOf(linker, option, args)));
    case 'external':
      return args.length > 0 ? external(type.name, args) : type;
    case 'namespace':
      return UNKNOWN_VALUE;
    default:
      return type;
  }
}

function instanceOfDeclared(linker: Linker, named: Symbols, args: readonly Value[]): Value {
  const type = preferring(named.entities, (entity) => entity.isType)[0];
  if (!type || type.kind === 'file' || type.kind === 'namespace') return UNKNOWN_VALUE;
  if (type.has(Flag.Transparent)) {
    return substitute(declaredTypeOf(linker, type), [{ owner: type, args, self: undefined }, ...named.bindings]);
  }
  if (!type.isData) return instanceValue(type, args);
  // A settled value holds no variables, so this goes one step at most.
  return instanceOf(linker, settle(linker, named), args);
}

export function nameUse(linker: Linker, expr: Expr, unit: Unit): NameUse {
  return { name: expr.text, space: expr.position as Space, scope: linker.at(unit, expr.at) };
}

function itemAt(linker: Linker, container: Value, position: number, unit: Unit): Value {
  const items = optionsOf(container).map((option) => {
    if (option.kind === 'tuple' && position >= 0) return option.items[position] ?? UNKNOWN_VALUE;
    const order = position >= 0 ? [Protocol.Element, Protocol.Index] : [Protocol.Index, Protocol.Element];
    return protocolOf(linker, option, order[0]!, unit) ?? protocolOf(linker, option, order[1]!, unit) ?? UNKNOWN_VALUE;
  });
  return unionOf(items);
}

function unwrapped(linker: Linker, wrapper: Value, unit: Unit): Value {
  return unionOf(optionsOf(wrapper).map((option) => protocolOf(linker, option, Protocol.Unwrap, unit) ?? option));
}

function valuesOf(linker: Linker, { operands }: Expr, unit: Unit, from: number): readonly Value[] {
  if (operands.length <= from) return NONE;
  const values = listOfLength<Value>(operands.length - from);
  for (let i = 0; i < values.length; i++) values[i] = valueOf(linker, operands[from + i]!, unit);
  return values;
}

function evaluateUnion(linker: Linker, { operands }: Expr, unit: Unit): Value {
  return unionOf(operands.map((operand) => evaluate(linker, operand, unit)));
}

/** Makes no closure, for which V8 would allocate its variables on every call. */
function compute(linker: Linker, expr: Expr, unit: Unit): Value {
  const { operands, position } = expr;
  const { rules } = unit;
  const first = operands[0]!;

  switch (expr.op) {
    case 'unknown':
    case 'literal':
    case 'joined':
      return UNKNOWN_VALUE;
    case 'declared': {
      const entity = linker.at(unit, expr.at);
      return entity.kind === 'alias' ? evaluate(linker, entity.declaration.type, unit) : symbols([entity]);
    }
    case 'name':
      return (rules.name ?? lexicalName)(linker, nameUse(linker, expr, unit));
    case 'module':
      return rules.module?.(linker, expr.text, unit) ?? UNKNOWN_VALUE;
    case 'member':
      return memberOf(linker, valueOf(linker, first, unit), nameUse(linker, expr, unit));
    case 'call':
    case 'new':
      return resultOfCall(linker, { expr, unit });
    case 'instance':
      return instanceOf(linker, evaluate(linker, first, unit), valuesOf(linker, expr, unit, 1));
    case 'specialised': {
      const target = evaluate(linker, first, unit);
      return target.kind === 'symbols' ? withTypeArgs(target, valuesOf(linker, expr, unit, 1)) : target;
    }
    case 'builtin':
      return instanceOf(linker, builtinNamed(linker, unit, expr.text), valuesOf(linker, expr, unit, 0));
    case 'self':
      return typeVariable(linker.at(unit, expr.at), SELF);
    case 'super':
      return { kind: 'super', owner: linker.at(unit, expr.at) };
    case 'typeParameter':
      return typeVariable(linker.at(unit, expr.at), position);
    case 'parameter': {
      const declared = linker.at(unit, expr.at).declaration.parameterAt(position);
      return declared ? valueOf(linker, declared.type, unit) : UNKNOWN_VALUE;
    }
    case 'expected':
      return expectedArgument(linker, { expr: first, unit }, position);
    case 'parameterOf':
      return parameterOfCallable(linker, valueOf(linker, first, unit), position, unit);
    case 'element':
      return protocolOf(linker, valueOf(linker, first, unit), Protocol.Element, unit) ?? UNKNOWN_VALUE;
    case 'index':
      return itemAt(linker, valueOf(linker, first, unit), position - 1, unit);
    case 'unwrap':
      return unwrapped(linker, valueOf(linker, first, unit), unit);
    case 'tuple':
    case 'intersection':
      return { kind: expr.op, items: valuesOf(linker, expr, unit, 0) };
    case 'union':
      return evaluateUnion(linker, expr, unit);
    case 'named':
      return evaluate(linker, first, unit);
    case 'record':
      return { kind: 'record', expr, unit, bindings: [] };
    case 'signature':
    case 'lambda':
      return { kind: 'function', expr, unit, bindings: [] };
    case 'special':
      return rules.special?.(linker, expr, unit) ?? UNKNOWN_VALUE;
  }
}
