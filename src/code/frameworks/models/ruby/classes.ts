/** Ruby's classes as the models need them. */
import { snakeCase } from '../../../../base/inflections.ts';
import { Flag } from '../../../facts/declaration.ts';
import { pathOf, typeAt, typeOfFile } from '../../../languages/ruby/constants.ts';
import { valueOf } from '../../../linker/evaluate.ts';
import { withoutVariable } from '../../../linker/generics.ts';
import { optionsOf, type Value } from '../../../linker/value.ts';
import { isAmong, type Names } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import type { Place } from '../../reading/place.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';

/** What a term may be as the linker types it, which is much quicker to ask than its `value`. */
export function valuesOf({ expr, place: { linker, unit } }: Term): Value[] {
  return optionsOf(valueOf(linker, expr, unit))
    .flatMap((value) => (value.kind === 'intersection' ? value.items : value))
    .map((value) => withoutVariable(linker, value));
}

/** The class or module that a value is. */
export function classIn(value: Value, place: Place): Definition | undefined {
  const type = value.kind === 'namespace' ? typeAt(place.linker, place.unit, value.name) : undefined;
  return type && new Definition(type, place);
}

export function classNamedBy(term: Term): Definition | undefined {
  return valuesOf(term).flatMap((value) => classIn(value, term.place) ?? [])[0];
}

/** The class that lies at a path such as `admin/users_controller`. */
export function classOfFile(stem: string, place: Place): Definition | undefined {
  const type = typeOfFile(place.linker, place.unit, stem);
  return type && new Definition(type, place);
}

/** `Admin::UsersController` gives `admin/users_controller`. */
export function stemOf({ entity }: Definition): string {
  return snakeCase((pathOf(entity) ?? '').slice(2).replaceAll('::', '/'));
}

export function instanceMethod(type: Definition | undefined, name: string): Definition | undefined {
  for (const holder of type?.lineage ?? []) {
    const method = holder.ownMembers(name).find(({ entity }) => entity.isFunction && !entity.has(Flag.Static));
    if (method) return method;
  }
  return undefined;
}

/** The calls in the bodies of a class and its ancestors, in the order in which they run. */
export function macrosOf(type: Definition, names: Names): Call[] {
  return type.lineage.toReversed().flatMap(({ annotations }) => annotations.filter(({ name }) => isAmong(name, names)));
}

/** The class or module in whose body, and in none of whose methods, a call stands. */
export function holderOf({ author }: Site): Definition | undefined {
  return author.entity.isType || author.kind === 'namespace' ? author : undefined;
}

/** Whether a call has no receiver, or `self`. */
export function isOnSelf({ receiver }: Call): boolean {
  const { op, operands } = receiver.expr;
  if (!receiver.exists || op === 'self' || op === 'intersection') return true;
  return op === 'special' && (operands.length === 0 || operands[0]!.op === 'declared');
}

/** The arguments that are no options and no block. */
export function positionalsOf({ args }: Call): Term[] {
  return args.filter(({ expr }) => expr.op !== 'named' && expr.form?.op !== 'record');
}

export function namesGivenTo(call: Call): string[] {
  return positionalsOf(call).flatMap(({ exacts }) => exacts);
}

export function blockOf({ args }: Call): Term | undefined {
  return args.find(({ expr }) => expr.op === 'named');
}
