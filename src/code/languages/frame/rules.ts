/** What the `LinkRules` of several languages share. */
import type { Expr } from '../../facts/expr.ts';
import type { CallSite } from '../../linker/callees.ts';
import { valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { EXTERNAL, optionsOf, symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';

type Evaluator = (linker: Linker, expr: Expr, unit: Unit) => Value;

/** The rule `special`, from an evaluator for each text that the extractor gives such an expression. */
export function specials(evaluators: Readonly<Record<string, Evaluator>>): Evaluator {
  return (linker, expr, unit) => evaluators[expr.text]?.(linker, expr, unit) ?? UNKNOWN_VALUE;
}

/** A `special` for `new()` or `.init()`, which take their type from where they go: the type of its operand, as such. */
export function typeOfOperand(linker: Linker, { operands }: Expr, unit: Unit): Value {
  const type = optionsOf(withoutVariable(linker, valueOf(linker, operands[0]!, unit)))[0]!;
  if (type.kind === 'instance') return { ...symbols([type.type]), typeArgs: type.args };
  return type.kind === 'external' ? type : UNKNOWN_VALUE;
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

/** What a call names, without its type arguments. */
export function writtenCallee({ expr }: CallSite): Expr {
  const callee = expr.operands[0]!;
  return callee.op === 'specialised' ? callee.operands[0]! : callee;
}
