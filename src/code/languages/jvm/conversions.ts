/** What may be passed for what. */
import { lineageOf } from '../../linker/ancestry.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import {
  builtinName,
  type Deferred,
  external,
  type Instance,
  isOpaque,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { asObject } from './companions.ts';

/** Java's phases come in order: subtyping and widening, then boxing. `Maybe` is for a hierarchy that can't be seen. */
export const Fit = { Exact: 0, Null: 1, Object: 12, Boxed: 5, Unknown: 20, Maybe: 22, Never: Infinity } as const;

const BOXES: Readonly<Record<string, string>> = {
  boolean: 'Boolean',
  char: 'Character',
  byte: 'Byte',
  short: 'Short',
  int: 'Integer',
  long: 'Long',
  float: 'Float',
  double: 'Double',
};
const PRIMITIVES: ReadonlyMap<string, string> = new Map(Object.entries(BOXES).map(([plain, box]) => [box, plain]));
const WIDTHS = ['byte', 'short', 'char', 'int', 'long', 'float', 'double'];
/** No other type derives from these. */
const FINAL: ReadonlySet<string> = new Set(['String', 'Class', 'Array', 'StringBuilder', ...PRIMITIVES.keys()]);

const isPrimitive = (name: string): boolean => Object.hasOwn(BOXES, name);

/** The simple name of a type from outside the project. Empty for any other, and for one whose name is unknown. */
export function libraryNameOf(value: Value): string {
  return value.kind === 'external' ? value.name : builtinName(value);
}

function wideningCost(from: string, to: string): number {
  if (from === to) return Fit.Exact;
  const [start, end] = [WIDTHS.indexOf(from), WIDTHS.indexOf(to)];
  return start >= 0 && end > start && to !== 'char' ? (end - start) / 2 : Fit.Never;
}

function primitiveCost(given: string, wanted: string): number {
  if (isPrimitive(wanted)) {
    return isPrimitive(given)
      ? wideningCost(given, wanted)
      : Fit.Boxed + wideningCost(PRIMITIVES.get(given) ?? '', wanted);
  }
  if (wanted === BOXES[given]) return Fit.Boxed;
  const isSupertype =
    wanted === 'Number' ? WIDTHS.includes(given) && given !== 'char' : /^(Comparable|Serializable)$/.test(wanted);
  return isSupertype ? Fit.Boxed + 1 : Fit.Never;
}

function subtypingCost(linker: Linker, argument: Instance, parameter: Value): number {
  const wanted = libraryNameOf(parameter);
  const lineage = lineageOf(linker, argument);
  const steps = lineage.findIndex((type) =>
    wanted === ''
      ? type.kind === 'instance' && parameter.kind === 'instance' && type.type === parameter.type
      : libraryNameOf(type) === wanted,
  );
  if (steps >= 0) return Math.min(steps, Fit.Object - 1);
  if (lineage.some(({ kind }) => kind === 'unknown')) return Fit.Maybe;
  if (wanted === '' || FINAL.has(wanted) || FINAL.has(libraryNameOf(argument))) return Fit.Never;
  const hasUnseenBases = lineage.some(({ kind }) => kind === 'external');
  const hasLibraryBases = lineage.some((type) => libraryNameOf(type) !== '');
  return hasUnseenBases || (hasLibraryBases && parameter.kind === 'external') ? Fit.Maybe : Fit.Never;
}

function itemCost(linker: Linker, given: Value = UNKNOWN_VALUE, wanted: Value = UNKNOWN_VALUE): number | undefined {
  const names = [libraryNameOf(given), libraryNameOf(wanted)];
  if (names.includes('') || !names.some(isPrimitive)) return conversionCost(linker, given, wanted);
  return names[0] === names[1] ? Fit.Exact : Fit.Never;
}

/** A Kotlin lambda that lists no parameter may have one, `it`. A function type's receiver is `named`, and no parameter. */
function hasParametersOf(...functions: [given: Deferred, wanted: Deferred]): boolean {
  const [given, wanted] = functions.map(({ expr }) => expr.operands.filter(({ op }) => op !== 'named').length - 1);
  return given === wanted || (given === 0 && wanted === 1);
}

/** Undefined for a function as the argument, which the linker judges itself. */
export function conversionCost(linker: Linker, passed: Value, parameter: Value): number | undefined {
  const argument = withoutVariable(linker, asObject(linker, passed));
  if (argument.kind === 'intersection' || argument.kind === 'union') {
    return Math.min(...argument.items.map((item) => conversionCost(linker, item, parameter) ?? Fit.Unknown));
  }
  const bound = withoutVariable(linker, parameter);
  const given = libraryNameOf(argument);
  const wanted = parameter.kind === 'variable' && bound.kind === 'unknown' ? 'Object' : libraryNameOf(bound);
  const isFunction = argument.kind === 'function' || (argument.kind === 'symbols' && argument.entities[0]!.isFunction);
  if (argument.kind === 'function' && bound.kind === 'function' && !hasParametersOf(argument, bound)) return Fit.Maybe;
  if (isFunction) return isPrimitive(wanted) || FINAL.has(wanted) ? Fit.Never : undefined;
  if (given === 'null') return isPrimitive(wanted) ? Fit.Maybe : wanted === 'Object' ? Fit.Object : Fit.Null;
  // Of an argument whose type is unknown, only this much is certain: an `Object` takes it.
  if (argument.kind !== 'instance' && given === '') return wanted === 'Object' ? Fit.Unknown : Fit.Unknown + 1;
  if (wanted === 'Object') return given === wanted ? Fit.Exact : Fit.Object + (isPrimitive(given) ? Fit.Boxed : 0);
  if (bound.kind === 'function') return given === '' || argument.kind === 'external' ? Fit.Maybe : Fit.Never;
  if (bound.kind !== 'instance' && wanted === '') return Fit.Unknown;
  if (isPrimitive(given) || isPrimitive(wanted)) return primitiveCost(given, wanted);
  if (argument.kind === 'instance') {
    const areArrays = given === 'Array' && wanted === given && bound.kind === 'instance';
    return areArrays ? itemCost(linker, argument.args[0], bound.args[0]) : subtypingCost(linker, argument, bound);
  }
  if (given === wanted) return Fit.Exact;
  return wanted === '' || FINAL.has(wanted) ? Fit.Never : Fit.Maybe;
}

export function arithmeticResult(operands: readonly Value[]): Value {
  const names = operands.map((operand) => PRIMITIVES.get(libraryNameOf(operand)) ?? libraryNameOf(operand));
  if (names.includes('String')) return operands[names.indexOf('String')]!;
  const widths = names.map((name) => WIDTHS.indexOf(name));
  if (widths.includes(-1)) return names.includes('boolean') ? operands[names.indexOf('boolean')]! : UNKNOWN_VALUE;
  return external(WIDTHS[Math.max(...widths, WIDTHS.indexOf('int'))]!);
}

/** The nearest type that all the known ones of these values have. */
export function commonTypeOf(linker: Linker, values: readonly Value[]): Value {
  const known = values.map((value) => asObject(linker, value)).filter((value) => !isOpaque(value));
  const first = known[0] && withoutVariable(linker, known[0]);
  if (first?.kind !== 'instance' || known.length === 1) return known[0] ?? values[0]!;
  const fitsAll = (type: Value): boolean => known.every((value) => conversionCost(linker, value, type) !== Fit.Never);
  return lineageOf(linker, first).find(fitsAll) ?? UNKNOWN_VALUE;
}
