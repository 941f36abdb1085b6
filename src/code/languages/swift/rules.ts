import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import { basesListedBy, extendedType, lineageOf } from '../../linker/ancestry.ts';
import { hasSameParameters } from '../../linker/channels/overrides.ts';
import { instanceOf, valueOf } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import type { LinkRules } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { genericInstance, isSameValue, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { specials, typeOfOperand } from '../frame/rules.ts';
import { BUILTINS } from './builtins.ts';
import { calleesByLabel } from './callees.ts';
import { Special, SwiftFlag } from './conventions.ts';
import { conversionCost, implicitMember } from './conversions.ts';
import { hasSameLabels, matchArguments } from './labels.ts';
import { lookUpName, memberOfModule, missingMember } from './names.ts';

/** A `where` clause names the parameters as the extended type does, which only that type can tell apart. */
function constraintOn(linker: Linker, { operands: [parameter, ...constraints], at }: Expr, unit: Unit): Value {
  const [variable, scope] = [valueOf(linker, parameter!, unit), linker.at(unit, at)];
  const constraint = constraints.find(({ text: name }) =>
    isSameValue(variable, instanceOf(linker, lookUpName(linker, { name, space: Space.Type, scope }), [])),
  );
  return constraint ? valueOf(linker, constraint, unit) : UNKNOWN_VALUE;
}

/**
 * A method meets the requirements of its type's protocols, as a default meets its own protocol's. What a protocol's
 * extension adds without a requirement is bound when it is compiled, so nothing overrides it.
 */
function overridden(linker: Linker, method: Entity): readonly Entity[] {
  const part = method.parent!;
  const type = extendedType(linker, part);
  const use = { name: method.name, space: Space.Call, scope: method };
  const supertypes = type ? lineageOf(linker, genericInstance(type)) : basesListedBy(linker, part);
  const namesakes = supertypes.flatMap((supertype) => {
    const via = findMember(linker, supertype, use);
    if (via?.kind !== 'symbols') return [];
    return via.entities.filter(
      (other) =>
        other.isFunction &&
        other.parent !== part &&
        other.has(Flag.Static) === method.has(Flag.Static) &&
        hasSameLabels(method, other) &&
        hasSameParameters(linker, method, other, via),
    );
  });
  if (!method.has(SwiftFlag.Override)) return [...new Set(namesakes.filter((other) => other.has(Flag.Abstract)))];
  return namesakes.filter((other) => extendedType(linker, other.parent!) !== type).slice(0, 1);
}

export const rules: LinkRules = {
  builtins: BUILTINS,
  name: lookUpName,
  special: specials({
    [Special.Constraint]: constraintOn,
    [Special.ImplicitMember]: (_linker, { operands }) => implicitMember(operands[0]!.text),
    [Special.TypeOf]: typeOfOperand,
  }),
  namespaceMember: memberOfModule,
  missingMember,
  // The table of built-ins writes an associated type as a field.
  fits: (entity, space) => space !== Space.Type || entity.isType || (entity.unit.isBuiltin && entity.isData),
  overloads: true,
  matchArguments,
  conversionCost,
  callees: calleesByLabel,
  overridden,
};
