import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import { type Callee, calleesOfValue, type CallSite } from '../../linker/callees.ts';
import { parameterOfCallable, resultOfCallable } from '../../linker/calls.ts';
import { hasSameParameters } from '../../linker/channels/overrides.ts';
import { evaluate, nameUse, partOf, valueOf } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import type { LinkRules } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { EXTERNAL, isOpaque, optionsOf, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { ofValues, specials, writtenCallee } from '../frame/rules.ts';
import { applicableOverload, withOwnConstructor } from '../jvm/applicable.ts';
import { asObject } from '../jvm/companions.ts';
import { JvmFlag } from '../jvm/conventions.ts';
import { inPackage } from '../jvm/packages.ts';
import { JVM_RULES, JVM_SPECIALS } from '../jvm/rules.ts';
import { invokeOperators, memberMeanings, nameMeanings, typeMeaning } from './meanings.ts';
import { RECEIVER, Special } from './conventions.ts';

const first = ([meaning]: Iterable<Value>): Value | undefined => meaning;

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

/** A choice evaluates no operand that it doesn't need, since nested lambdas make long chains of them. */
function fallingBack(isLacking: (value: Value) => boolean) {
  return (linker: Linker, { operands: [preferred, fallback] }: Expr, unit: Unit): Value => {
    const value = valueOf(linker, preferred!, unit);
    return isLacking(value) ? valueOf(linker, fallback!, unit) : value;
  };
}

const chosenValue = (linker: Linker, expr: Expr, unit: Unit): Value =>
  evaluate(linker, chosenOperand(linker, expr, unit), unit);

/** An `Operator` has no value of its own. */
const special = specials({
  ...JVM_SPECIALS,
  [Special.Implicit]: (linker, expr, unit) => first(meaningsOf(linker, expr, unit)) ?? UNKNOWN_VALUE,
  [Special.ReceiverOf]: ofValues((linker, [type]) => receiverOf(linker, type) ?? UNKNOWN_VALUE),
  [Special.Receiver]: ofValues((_, [value]) => (value.kind === 'unknown' ? EXTERNAL : value)),
  [Special.ResultOf]: ofValues((linker, [callable], unit) => resultOfCallable(linker, callable, unit)),
  [Special.Innermost]: fallingBack(({ kind }) => kind === 'unknown'),
  [Special.OrElse]: fallingBack(isOpaque),
  [Special.InterfaceOr]: fallingBack(
    (made) => made.kind !== 'instance' || !(made.type.kind === 'interface' || made.type.unit.isBuiltin),
  ),
  [Special.It](linker, { operands: [expected, outerIt] }, unit) {
    const type = valueOf(linker, expected!, unit);
    return takesNoParameter(type) ? valueOf(linker, outerIt!, unit) : parameterOfCallable(linker, type, 0, unit);
  },
  [Special.LocalOrFunction]: chosenValue,
  [Special.LocalExtensionOr]: chosenValue,
});

function meaningsOf(linker: Linker, expr: Expr, unit: Unit): Iterable<Value> {
  const inner = expr.operands[0]!;
  if (expr.op === 'name') return nameMeanings(linker, nameUse(linker, expr, unit), []);
  if (expr.op === 'member' && expr.position === Space.Call) {
    const receiver = valueOf(linker, inner, unit);
    return memberMeanings(linker, receiver, nameUse(linker, expr, unit), lambdaReceiversOf(linker, expr, unit));
  }
  const kind = expr.op === 'special' ? expr.text : undefined;
  if (kind === Special.Operator) return meaningsOf(linker, inner, unit);
  if (kind === Special.Implicit) {
    const [use, receivers] = [nameUse(linker, inner, unit), lambdaReceiversOf(linker, expr, unit)];
    const hasUnknownReceiver = receivers.length < expr.operands.length - 1;
    return nameMeanings(linker, use, receivers, use.space === Space.Call && hasUnknownReceiver);
  }
  const isChoice = kind === Special.LocalOrFunction || kind === Special.LocalExtensionOr;
  if (isChoice && chosenOperand(linker, expr, unit) !== inner) return meaningsOf(linker, expr.operands[1]!, unit);
  return [evaluate(linker, expr, unit), ...invokeOperators(linker, valueOf(linker, expr, unit), unit.entity(0))];
}

/** A primary constructor is no symbol, so a constructor that delegates to one calls its class. */
function endingAtClass(callee: Callee): Callee {
  const { function: target } = callee;
  return target?.has(Flag.Hidden) ? { ...callee, variable: target.parent! } : callee;
}

/**
 * What a call runs: the first meaning that takes its arguments. One that takes only their number is kept in reserve,
 * unless a library may be meant.
 */
function callees(linker: Linker, chosen: readonly Callee[], site: CallSite): readonly Callee[] {
  const { expr, unit } = site;
  const [whole, written] = [expr.operands[0]!, writtenCallee(site)];
  if (whole.op === 'super' || (whole.op === 'member' && whole.position === Space.Any)) return chosen.map(endingAtClass);
  const typeArgs = whole === written ? undefined : whole.operands.slice(1).map((type) => valueOf(linker, type, unit));
  let reserve: Callee | undefined;
  for (const meaning of meaningsOf(linker, written, unit)) {
    if (meaning.kind === 'external') return [];
    const callable = typeArgs && meaning.kind === 'symbols' ? { ...meaning, typeArgs } : meaning;
    for (const ranked of calleesOfValue(linker, callable, unit, site)) {
      const choice = applicableOverload(linker, withOwnConstructor(ranked), site, JvmFlag.Withdrawn);
      if (choice?.fitsTypes) return [choice.callee];
      reserve ??= choice?.callee;
    }
  }
  return reserve ? [reserve] : [];
}

/** The `actual` functions of an `expect` one. */
function definitionsOf(linker: Linker, expected: Entity): readonly Entity[] {
  const { namespace } = expected.declaration;
  if (namespace === undefined) return [];
  return inPackage(linker, expected.unit, namespace, expected.name).filter(
    (other) => other.isFunction && !other.has(Flag.Forward) && hasSameParameters(linker, other, expected),
  );
}

export const rules: LinkRules = {
  ...JVM_RULES,
  name: (linker, use) =>
    use.space === Space.Type ? typeMeaning(linker, use) : (first(nameMeanings(linker, use, [])) ?? UNKNOWN_VALUE),
  missingMember: (linker, receiver, use) => first(memberMeanings(linker, receiver, use, [])),
  special,
  callees,
  definitionsOf,
};
