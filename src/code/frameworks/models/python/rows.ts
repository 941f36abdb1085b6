/** The type of a query of an ORM. It can be iterated, and it remembers which model its rows are. */
import { valueOf } from '../../../linker/evaluate.ts';
import { builtinNamed } from '../../../linker/names.ts';
import { entitiesOf, external, instanceValue, optionsOf, type Value } from '../../../linker/value.ts';
import { Definition } from '../../reading/definition.ts';
import type { Term } from '../../reading/term.ts';
import { Type } from '../../reading/type.ts';

/** Rows of `model`, as the library's class `className` holds them. `helpers` are the project's classes that add methods. */
export function rowsOf(className: string, model: Definition, helpers: readonly Definition[] = []): Value {
  const { linker, unit } = model.place;
  const row = [model.asType.instance];
  const sequence = instanceValue(entitiesOf(builtinNamed(linker, unit, 'Iterable'))[0]!, row);
  return {
    kind: 'intersection',
    items: [external(className, row), ...helpers.map(({ asType }) => asType.instance), sequence],
  };
}

/** The types of this very expression. Every `.get(…)` asks, so unlike `Term.types` it follows no variable or result. */
export function plainTypesOf({ expr, place }: Term): Type[] {
  return optionsOf(valueOf(place.linker, expr, place.unit)).map((value) => new Type(value, place));
}

/** The model whose rows a value holds, if it is of the library's class `className`, as in `QuerySet[User]`. */
export function modelOfRows(className: string, { instance, place }: Type): Definition | undefined {
  const holder = instance.kind === 'intersection' ? instance.items[0]! : instance;
  const row = holder.kind === 'external' && holder.name === className ? holder.args[0] : undefined;
  return row?.kind === 'instance' && !row.type.unit.isBuiltin ? new Definition(row.type, place) : undefined;
}

/** The fields of a class and of its bases, without those that are overridden. */
export function fieldsOf(classes: readonly Definition[]): Definition[] {
  const fields = classes.flatMap(({ members }) =>
    members.filter((member) => member.kind === 'field' && member.isSymbol),
  );
  return fields.filter(({ name }, i) => fields.findIndex((other) => other.name === name) === i);
}
