import { Space } from '../../facts/expr.ts';
import { lineageOf } from '../../linker/ancestry.ts';
import { instanceOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import { findMember } from '../../linker/members.ts';
import type { Value } from '../../linker/value.ts';
import { isAmong, type Names } from '../model.ts';
import { Definition } from './definition.ts';
import type { Place } from './place.ts';

/** A type, of the project or of a library, with its arguments. */
export class Type {
  /** Some value of it. */
  readonly instance: Value;
  /** Whether it was found as the class itself, as in a static call, and not as the type of a value. */
  readonly isStatic: boolean;
  readonly place: Place;

  constructor(value: Value, place: Place) {
    this.isStatic = value.kind === 'symbols' && value.entities.some(({ isType }) => isType);
    this.instance = this.isStatic ? instanceOf(place.linker, value, []) : withoutVariable(place.linker, value);
    this.place = place;
  }

  /** Its simple name, or nothing. */
  get name(): string {
    const { instance } = this;
    return instance.kind === 'instance' ? instance.type.name : instance.kind === 'external' ? instance.name : '';
  }

  get definition(): Definition | undefined {
    const { instance } = this;
    return instance.kind === 'instance' && !instance.type.unit.isBuiltin
      ? new Definition(instance.type, this.place)
      : undefined;
  }

  get args(): Type[] {
    return 'args' in this.instance ? this.instance.args.map((argument) => new Type(argument, this.place)) : [];
  }

  /** Itself, then its supertypes. */
  get lineage(): Type[] {
    const { instance, place } = this;
    return instance.kind === 'instance'
      ? lineageOf(place.linker, instance).map((type) => new Type(type, place))
      : [this];
  }

  /** Itself or the supertype with one of these names. */
  as(names: Names): Type | undefined {
    return this.lineage.find(({ name }) => isAmong(name, names));
  }

  isA(names: Names): boolean {
    return this.as(names) !== undefined;
  }

  /** A member that it declares or inherits, for a rule that gives a value. */
  memberValue(name: string): Value | undefined {
    const { linker, unit } = this.place;
    return findMember(linker, this.instance, { name, space: Space.Any, scope: unit.entity(0) });
  }
}
