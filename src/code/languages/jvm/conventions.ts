/** What the extractors of Java and Kotlin tell the rules that they share. */
import { uniqueBy } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { builtin, type Expr, special, UNKNOWN } from '../../facts/expr.ts';
import { joined } from '../../facts/forms.ts';
import { chosen, isNumber } from '../frame/typed-forms.ts';

export const JvmFlag = {
  /** A Kotlin `object`, whose name stands for its one instance. */
  Singleton: Flag.FirstCustom,
  /** A field with generated accessors: a Kotlin property, a record's component, or one that Lombok serves. */
  Property: Flag.FirstCustom << 1,
  /** Java knows it by another name. */
  Renamed: Flag.FirstCustom << 2,
  /** The class, such as `TextKt`, through which Java sees a Kotlin file's top level. */
  Facade: Flag.FirstCustom << 3,
  /** Deprecated so that Kotlin no longer sees it. */
  Withdrawn: Flag.FirstCustom << 4,
} as const;

/** The names of aliases that no source can spell. */
export const Marker = { Package: '[package]', StarImport: '*', Companion: '[companion]' } as const;

/** Each file publishes the first part of its package's name here. */
export const ROOT_PACKAGES = '[root packages]';

/** The name of the alias that leads to what `@JvmName` renamed. */
export const jvmNameMarker = (name: string): string => `[jvm]${name}`;

export const NULL: Expr = builtin('null');
export const BOOLEAN: Expr = builtin('boolean');
export const STRING: Expr = builtin('String');

export const isString = ({ op, text }: Expr): boolean => op === 'builtin' && text === STRING.text;

export const arrayOf = (item: Expr): Expr => builtin('Array', [item]);

/** The nearest type that the values of all the branches have. */
export function commonType(branches: readonly Expr[]): Expr {
  const known = branches.filter((branch) => branch !== UNKNOWN && branch !== NULL);
  const types = uniqueBy(known, (branch) => (branch.op === 'builtin' && !branch.operands[0] ? branch.text : branch));
  return chosen(types.length > 1 ? special('common', types) : (types[0] ?? UNKNOWN), known);
}

/** The result of an arithmetic operator: the wider number, or a string. */
export const arithmetic = (left: Expr, right: Expr): Expr => special('arithmetic', [left, right]);

/** `left + right`, of the given type. Unless it adds a number to what may be one, it may be a concatenation. */
export function sum(type: Expr, left: Expr, right: Expr): Expr {
  return !isString(type) && (isNumber(left) || isNumber(right)) ? type : joined(type, [left, right]);
}

/** By convention: `Reader` or `URL`, but not `read` or `UTF_8`. */
export const mayBeType = (name: string): boolean => /^\p{Lu}(?!.*_)/u.test(name);
