/** What the `LinkRules` of several languages share. */
import { type Expr, Space } from '../../facts/expr.ts';
import type { CallSite } from '../../linker/callees.ts';
import { valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import { cachedByName, type Linker } from '../../linker/linker.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { EXTERNAL, optionsOf, symbols, typeNamedBy, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';

type Evaluator = (linker: Linker, expr: Expr, unit: Unit) => Value;

/** The rule `special`, from an evaluator for each text that the extractor gives such an expression. */
export function specials(evaluators: Readonly<Record<string, Evaluator>>): Evaluator {
  return (linker, expr, unit) => evaluators[expr.text]?.(linker, expr, unit) ?? UNKNOWN_VALUE;
}

/** Evaluates a `special` expression from the values of all its operands. */
export function ofValues(combine: (linker: Linker, values: [Value, ...Value[]], unit: Unit) => Value): Evaluator {
  return (linker, { operands }, unit) =>
    combine(linker, operands.map((operand) => valueOf(linker, operand, unit)) as [Value, ...Value[]], unit);
}

/** The type of a value, as such. */
export function typeOfValue(value: Value): Value {
  return value.kind === 'instance' || value.kind === 'external' ? typeNamedBy(value) : UNKNOWN_VALUE;
}

/** A `special` for `new()` or `.init()`, which take their type from where they go: the type of its operand, as such. */
export const typeOfOperand = ofValues((linker, [value]) => typeOfValue(optionsOf(withoutVariable(linker, value))[0]!));

type LookUp<Result> = (linker: Linker, scope: Entity, name: string, space: Space) => Result;

/** `cachedByName`, for each space. */
export function cachedBySpace<Result>(whenCut: Result, lookUp: LookUp<Result>): LookUp<Result> {
  const lookups = Object.values(Space).map((space) =>
    cachedByName(whenCut, (linker, scope: Entity, name) => lookUp(linker, scope, name, space)),
  );
  return (linker, scope, name, space) => lookups[space]!(linker, scope, name);
}

/** A namespace's path, then the paths of those around it, ending with the global one, which is empty. */
export function namespacesUpFrom(path: string, separator: string): string[] {
  if (path === '') return [''];
  return [path, ...namespacesUpFrom(path.slice(0, Math.max(0, path.lastIndexOf(separator))), separator)];
}

/** What an import of this path leads to. */
export function fileAt(linker: Linker, path: string | undefined): Value {
  const file = path === undefined ? undefined : linker.importedFile(path);
  return file ? symbols([file]) : EXTERNAL;
}

/** The first thing that `find` finds in a declaration or in those around it, out to the file. */
export function outwards(innermost: Entity, find: (scope: Entity) => Value | undefined): Value | undefined {
  for (let scope: Entity | undefined = innermost; scope; scope = scope.parent) {
    const value = find(scope);
    if (value) return value;
  }
  return undefined;
}

/** Whether a name in camel case has several words, so that a library is unlikely to have it too. */
export const isDistinctive = (name: string): boolean => /[a-z\d][A-Z]/.test(name);

/** The type that an extension function or property is declared for. */
export function extendedBy(linker: Linker, { declaration, unit }: Entity): Value {
  return valueOf(linker, declaration.receiver, unit);
}

/** What a call names, without its type arguments. */
export function writtenCallee({ expr }: CallSite): Expr {
  const callee = expr.operands[0]!;
  return callee.op === 'specialised' ? callee.operands[0]! : callee;
}
