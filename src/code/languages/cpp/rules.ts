import { NONE } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space, UNKNOWN } from '../../facts/expr.ts';
import { basesOf, extendedType, extensionsNamed, extensionsOf } from '../../linker/ancestry.ts';
import { namesakesIn } from '../../linker/channels/overrides.ts';
import { evaluate, instanceOf, settle } from '../../linker/evaluate.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { instanceValue, namespaceValue, someOf, symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { CFlag, Special } from '../c/conventions.ts';
import { defining, linkedDefinitions, nearestDefinitions, seeingDeclaration } from '../c/linkage.ts';
import { pathOfNamespace } from '../c/lookup.ts';
import { rules as cRules, memberAtPosition } from '../c/rules.ts';
import { builtins } from './builtins.ts';
import { chooseCallees, operatorFunction, standardConversionCost } from './calls.ts';
import { fixtureAmong, lookUp, namespaceMember, ownerOf } from './scopes.ts';

/** The extensions that hold what is defined as `owner::name`. */
const outOfLineParts = cached(NONE, (linker, owner: Entity): readonly Entity[] => {
  if (owner.kind !== 'namespace') return extensionsOf(linker, owner);
  return extensionsNamed(linker, linker.builtins(owner.unit).unit, owner.name).filter((extension) => {
    const named = ownerOf(linker, extension);
    return named.kind === 'namespace' && named.name === pathOfNamespace(owner);
  });
});

function definedOutOfLine(linker: Linker, owner: Entity, name: string): readonly Entity[] {
  return outOfLineParts(linker, owner).flatMap((part) => linker.declaredIn(part, name));
}

function definitionsOf(linker: Linker, forward: Entity, from: Unit): readonly Entity[] {
  const owner = forward.parent!;
  const linked = forward.kind === 'method' ? NONE : linkedDefinitions(linker, forward, from);
  if (linked.length > 0 || owner.index === 0) return linked;
  const definitions = defining(linker, forward, definedOutOfLine(linker, owner, forward.name));
  return nearestDefinitions(forward, seeingDeclaration(linker, forward, definitions), from);
}

function special(linker: Linker, expr: Expr, unit: Unit): Value {
  const { text, operands } = expr;
  if (text === Special.GlobalNamespace) return namespaceValue('');
  if (text === Special.Fixture) return evaluate(linker, fixtureAmong(linker, operands, unit) ?? UNKNOWN, unit);
  if (text !== Special.Initialised && text !== Special.NestedClass) return operatorFunction(linker, expr, unit);
  const named = evaluate(linker, operands[0]!, unit);
  if (named.kind !== 'symbols') return UNKNOWN_VALUE;
  const first = named.entities[0]!;
  if (text === Special.Initialised) {
    const type = first.isData ? settle(linker, named) : instanceOf(linker, named, []);
    return type.kind === 'instance' ? symbols([type.type]) : UNKNOWN_VALUE;
  }
  const owner = first.parent!;
  const candidates = [...linker.declaredIn(owner, first.name), ...definedOutOfLine(linker, owner, first.name)];
  const nested = candidates.find(({ kind }) => kind === 'class' || kind === 'enum');
  return nested ? instanceValue(nested) : UNKNOWN_VALUE;
}

/** Only a virtual method is overridden, and a method that overrides one is virtual too. */
const overridden = cached(NONE, (linker, method: Entity): readonly Entity[] => {
  const type = extendedType(linker, method.parent!);
  if (!type || method.has(Flag.Static)) return NONE;
  return namesakesIn(linker, basesOf(linker, type), method).filter(
    (base) => base.kind === 'method' && (base.has(CFlag.Virtual) || overridden(linker, base).length > 0),
  );
});

/** The enumerators of an unscoped enum are declared beside it, but may be named through it. */
function missingMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const type = receiver.kind === 'symbols' ? receiver.entities[0] : undefined;
  if (type?.kind !== 'enum' || use.space !== Space.Value) return memberAtPosition(linker, receiver, use);
  return someOf(linker.declaredIn(type.parent!, use.name));
}

export const rules: LinkRules = {
  ...cRules,
  builtins,
  name: lookUp,
  special,
  namespaceMember,
  missingMember,
  constructorNames: (type) => [type.name],
  overloads: true,
  conversionCost: standardConversionCost,
  callees: chooseCallees,
  definitionsOf,
  overridden,
};
