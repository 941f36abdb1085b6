import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import { type Callee, calleesOfValue, type CallSite } from '../../linker/callees.ts';
import { parameterOfCallable, resultOfCallable } from '../../linker/calls.ts';
import { hasSameParameters } from '../../linker/channels/overrides.ts';
import { evaluate, partOf, valueOf } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { EXTERNAL, optionsOf, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { applicableOverload, withOwnConstructor } from '../jvm/applicable.ts';
import { asObject } from '../jvm/companions.ts';
import { isOpaque } from '../jvm/conversions.ts';
import { inPackage } from '../jvm/packages.ts';
import { JVM_RULES, sharedSpecial } from '../jvm/rules.ts';
import { JvmFlag } from '../jvm/vocabulary.ts';
import { invokeOperators, memberMeanings, nameMeanings, typeMeaning } from './meanings.ts';
import { RECEIVER, Special } from './specials.ts';

function first(meanings: Iterable<Value>): Value | undefined {
  for (const meaning of meanings) return meaning;
  return undefined;
}

function useOf(linker: Linker, { text, position, at }: Expr, unit: Unit): NameUse {
  return { name: text, space: position as Space, scope: linker.at(unit, at) };
}

function lambdaReceiversOf(linker: Linker, { operands }: Expr, unit: Unit): Value[] {
  const receivers = operands.slice(1).map((receiver) => asObject(linker, valueOf(linker, receiver, unit)));
  return receivers.filter(({ kind }) => kind !== 'unknown');
}

/** The receiver of a function type, if it has one. */
function receiverOf(linker: Linker, type: Value): Value | undefined {
  const [option] = optionsOf(type);
  if (option?.kind !== 'function' || option.expr.operands.at(-1)!.text !== RECEIVER) return undefined;
  return partOf(linker, option, option.expr.operands.at(-1));
}

function takesNoParameter(type: Value): boolean {
  return type.kind === 'function' && type.expr.operands.slice(1).every(({ text }) => text === RECEIVER);
}

/** Which operand of a choice between a local and a declaration is meant. */
function chosenOperand(linker: Linker, { text, operands: [local, declared] }: Expr, unit: Unit): Expr {
  const value = valueOf(linker, local!, unit);
  if (text === Special.LocalExtensionOr) return receiverOf(linker, value) ? local! : declared!;
  const isCallable =
    ['function', 'symbols', 'unknown'].includes(value.kind) || first(invokeOperators(linker, value, unit.entity(0)));
  return isCallable ? local! : declared!;
}

function special(linker: Linker, expr: Expr, unit: Unit): Value {
  const operand = (position: number): Value => valueOf(linker, expr.operands[position]!, unit);
  switch (expr.text) {
    case Special.Implicit:
      return first(meaningsOf(linker, expr, unit)) ?? UNKNOWN_VALUE;
    case Special.ReceiverOf:
      return receiverOf(linker, operand(0)) ?? UNKNOWN_VALUE;
    case Special.Receiver:
      return operand(0).kind === 'unknown' ? EXTERNAL : operand(0);
    case Special.Innermost:
      return operand(operand(0).kind === 'unknown' ? 1 : 0);
    case Special.It:
      return takesNoParameter(operand(0)) ? operand(1) : parameterOfCallable(linker, operand(0), 0, unit);
    case Special.OrElse:
      return operand(isOpaque(operand(0)) ? 1 : 0);
    case Special.InterfaceOr: {
      const type = operand(0);
      return type.kind === 'instance' && (type.type.kind === 'interface' || type.type.unit.isBuiltin)
        ? type
        : operand(1);
    }
    case Special.ResultOf:
      return resultOfCallable(linker, operand(0), unit);
    case Special.Operator:
      return UNKNOWN_VALUE;
    case Special.LocalOrFunction:
    case Special.LocalExtensionOr:
      return evaluate(linker, chosenOperand(linker, expr, unit), unit);
    default:
      return sharedSpecial(linker, expr, unit);
  }
}

function meaningsOf(linker: Linker, expr: Expr, unit: Unit): Iterable<Value> {
  const inner = expr.operands[0]!;
  if (expr.op === 'name') return nameMeanings(linker, useOf(linker, expr, unit), []);
  if (expr.op === 'member' && expr.position === Space.Call) {
    return memberMeanings(
      linker,
      valueOf(linker, inner, unit),
      useOf(linker, expr, unit),
      lambdaReceiversOf(linker, expr, unit),
    );
  }
  if (expr.op === 'special' && expr.text === Special.Operator) return meaningsOf(linker, inner, unit);
  if (expr.op === 'special' && expr.text === Special.Implicit) {
    const [use, receivers] = [useOf(linker, inner, unit), lambdaReceiversOf(linker, expr, unit)];
    return nameMeanings(
      linker,
      use,
      receivers,
      use.space === Space.Call && receivers.length < expr.operands.length - 1,
    );
  }
  if (expr.op === 'special' && (expr.text === Special.LocalOrFunction || expr.text === Special.LocalExtensionOr)) {
    const chosen = chosenOperand(linker, expr, unit);
    if (chosen !== inner) return meaningsOf(linker, chosen, unit);
  }
  const value = evaluate(linker, expr, unit);
  return [value, ...invokeOperators(linker, valueOf(linker, expr, unit), unit.entity(0))];
}

function* withTypeArguments(meanings: Iterable<Value>, typeArgs: readonly Value[]): Generator<Value> {
  for (const meaning of meanings) yield meaning.kind === 'symbols' ? { ...meaning, typeArgs } : meaning;
}

/**
 * What a call runs: the first meaning that takes its arguments. One that takes only their number is kept in reserve,
 * unless a library may be meant.
 */
function firstApplicable(linker: Linker, meanings: Iterable<Value>, site: CallSite): readonly Callee[] {
  let reserve: Callee | undefined;
  for (const meaning of meanings) {
    if (meaning.kind === 'external') return [];
    for (const ranked of calleesOfValue(linker, meaning, site.unit, site)) {
      const choice = applicableOverload(linker, withOwnConstructor(ranked), site, JvmFlag.Withdrawn);
      if (choice?.fitsTypes) return [choice.callee];
      reserve ??= choice?.callee;
    }
  }
  return reserve ? [reserve] : [];
}

/** A primary constructor is no symbol, so a constructor that delegates to one calls its class. */
function endingAtClass(callee: Callee): Callee {
  const { function: target } = callee;
  return target?.has(Flag.Hidden) ? { ...callee, variable: target.parent! } : callee;
}

function callees(linker: Linker, chosen: readonly Callee[], site: CallSite): readonly Callee[] {
  const { expr, unit } = site;
  const written = expr.operands[0]!;
  if (written.op === 'super' || (written.op === 'member' && written.position === Space.Any))
    return chosen.map(endingAtClass);
  if (written.op !== 'specialised') return firstApplicable(linker, meaningsOf(linker, written, unit), site);
  const [callee, ...types] = written.operands;
  const typeArgs = types.map((type) => valueOf(linker, type, unit));
  return firstApplicable(linker, withTypeArguments(meaningsOf(linker, callee!, unit), typeArgs), site);
}

/** The `actual` functions of an `expect` one. */
function definitionsOf(linker: Linker, expected: Entity): readonly Entity[] {
  const { namespace } = expected.declaration;
  if (namespace === undefined) return [];
  return inPackage(linker, expected.unit, namespace, expected.name).filter(
    (other) => other.isFunction && !other.has(Flag.Forward) && hasSameParameters(linker, other, expected),
  );
}

export const RULES: LinkRules = {
  ...JVM_RULES,
  name: (linker, use) =>
    use.space === Space.Type ? typeMeaning(linker, use) : (first(nameMeanings(linker, use, [])) ?? UNKNOWN_VALUE),
  missingMember: (linker, receiver, use) => first(memberMeanings(linker, receiver, use, [])),
  special,
  callees,
  definitionsOf,
};
