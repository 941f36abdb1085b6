import { reachable } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import { basesOf } from '../../linker/ancestry.ts';
import type { Callee, CallSite } from '../../linker/callees.ts';
import { evaluate } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { entitiesOf } from '../../linker/value.ts';
import { isGuessedDouble } from '../frame/test-doubles.ts';
import { PythonFlag, Special } from './conventions.ts';

const PICKED: ReadonlySet<string> = new Set([Special.Computed, Special.Item, Special.Sources]);

/** Unlike the default, this counts class methods and static methods, which are looked up at run time too. */
export function overridden(linker: Linker, method: Entity): Entity[] {
  const use = { name: method.name, space: Space.Value, scope: method };
  return basesOf(linker, method.parent!).flatMap((base) => {
    const inherited = findMember(linker, base, use);
    return (inherited && entitiesOf(inherited).find((other) => other !== method && !other.has(Flag.Hidden))) ?? [];
  });
}

/** Whether a function was picked at run time, as by `table.get(key)` or `getattr(self, 'on_' + kind)`. */
function isPicked(linker: Linker, callee: Expr, unit: Unit): boolean {
  if (callee.op === 'special') return PICKED.has(callee.text);
  if (callee.op !== 'call' || callee.operands[0]!.op !== 'member') return false;
  return entitiesOf(evaluate(linker, callee.operands[0]!, unit)).some(
    (method) => method.unit.isBuiltin && method.kind === 'method',
  );
}

/**
 * A receiver that may be of several related classes is called through the method that theirs all override, as it would
 * be under a declared type. Two siblings are few enough to name.
 */
function commonMethod(linker: Linker, found: readonly Callee[]): Entity | undefined {
  const methods = [...new Set(found.map((callee) => (callee.constructs ? undefined : callee.function)))];
  if (methods.length < 2 || !methods.every((method): method is Entity => method?.kind === 'method')) return undefined;
  const families = methods.map((method) => reachable(method, (member) => overridden(linker, member)));
  const common = families[0]!.find((base) => !base.unit.isBuiltin && families.every((family) => family.includes(base)));
  return common && (methods.length > 2 || methods.includes(common)) ? common : undefined;
}

export function callees(linker: Linker, found: readonly Callee[], { expr, unit }: CallSite): readonly Callee[] {
  const callee = expr.operands[0]!;
  if (found.some((option) => isGuessedDouble(option, unit))) return [];
  if (isPicked(linker, callee, unit)) return found.filter(({ anonymous }) => anonymous);
  const variable = entitiesOf(evaluate(linker, callee, unit)).find((entity) => entity.has(PythonFlag.Made));
  if (variable) {
    // The variable leads on to the functions that it wraps, but not to a class or to an object's `__call__`.
    const isWrapped = (held: Callee): boolean => !held.constructs && held.function?.name !== '__call__';
    return [{ variable }, ...found.map((held) => (isWrapped(held) ? { ...held, variable } : held))];
  }
  const common = found.length > 1 ? commonMethod(linker, found) : undefined;
  return common ? found.map((option) => ({ ...option, variable: common })) : found;
}
