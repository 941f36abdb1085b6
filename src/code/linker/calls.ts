import { Flag } from '../facts/declaration.ts';
import type { Expr } from '../facts/expr.ts';
import { extendedType } from './ancestry.ts';
import { argumentsOf, type Callee, calleesOf, calleesOfValue, type CallSite } from './callees.ts';
import { declaredTypeOf, evaluate, partOf, settle, valueOf } from './evaluate.ts';
import { infer, isOpen, substitute } from './generics.ts';
import type { Linker } from './linker.ts';
import { parameterPositions } from './overloads.ts';
import type { Entity, Unit } from './unit.ts';
import { type Binding, EXTERNAL, genericInstance, unionOf, UNKNOWN_VALUE, type Value } from './value.ts';

/** Infers the type parameters of `owner` that the call doesn't spell out, from its receiver and its arguments. */
function inferredBinding(linker: Linker, owner: Entity, callee: Callee, site: CallSite | undefined): Binding {
  const { function: target, via } = callee;
  const isCalled = owner === (callee.constructs ?? target);
  const args: (Value | undefined)[] = isCalled && via ? [...via.typeArgs] : [];
  const binding = { owner, args, self: undefined };
  if (!target || !site || args.length >= owner.declaration.typeParameters.length) return binding;

  const patternOf = (type: Expr): Value => substitute(valueOf(linker, type, target.unit), via?.bindings ?? []);
  if (via?.receiver) infer(linker, patternOf(target.declaration.receiver), via.receiver, owner, args);
  const given = argumentsOf(site);
  parameterPositions(target, via, site).forEach((position, i) => {
    const parameter = target.declaration.parameterAt(position);
    if (!parameter || parameter.type.op === 'unknown') return;
    const pattern = patternOf(parameter.type);
    if (isOpen(pattern, owner, args)) infer(linker, pattern, valueOf(linker, given[i]!, site.unit), owner, args);
  });
  return binding;
}

/** All that is known at this call of the type parameters that the callee's types mention. */
function bindingsAt(linker: Linker, callee: Callee, site: CallSite | undefined): readonly Binding[] {
  const { function: target, constructs, via } = callee;
  const owners = new Set([constructs, target]);
  // `Box.of(x)` also tells what the box holds.
  if (target?.has(Flag.Static) || (target?.unit.isBuiltin && via?.receiver === undefined)) {
    owners.add(target.parent).add(extendedType(linker, target.parent!));
  }
  const inferred = [...owners].flatMap((owner) =>
    owner?.declaration.typeParameters.length ? [inferredBinding(linker, owner, callee, site)] : [],
  );
  return [...(via?.bindings ?? []), ...inferred];
}

function resultOf(linker: Linker, callee: Callee, site: CallSite | undefined): Value {
  const { anonymous, constructs, function: target } = callee;
  if (anonymous) return settle(linker, partOf(linker, anonymous, anonymous.expr.operands[0]));
  if (constructs) return substitute(genericInstance(constructs), bindingsAt(linker, callee, site));
  if (!target) return UNKNOWN_VALUE;
  const declared = declaredTypeOf(linker, target);
  if (declared.kind === 'unknown') return target.unit.isBuiltin ? EXTERNAL : declared;
  const isGeneric = declared.kind !== 'instance' || declared.args.length > 0;
  return isGeneric ? substitute(declared, bindingsAt(linker, callee, site)) : declared;
}

export function resultOfCall(linker: Linker, site: CallSite): Value {
  const conventional = linker.conventions.resultOfCall(linker, site);
  if (conventional) return conventional;
  const callees = calleesOf(linker, site);
  if (callees.length > 0) return unionOf(callees.map((callee) => resultOf(linker, callee, site)));
  const target = settle(linker, evaluate(linker, site.expr.operands[0]!, site.unit));
  if (target.kind !== 'external') return UNKNOWN_VALUE;
  return site.expr.op === 'new' ? target : EXTERNAL;
}

/** What a function, a class or a functional interface returns, whatever it is given. */
export function resultOfCallable(linker: Linker, callable: Value, unit: Unit): Value {
  return unionOf(calleesOfValue(linker, callable, unit).map((callee) => resultOf(linker, callee, undefined)));
}

function parameterType(linker: Linker, callee: Callee, position: number, site: CallSite | undefined): Value {
  const { anonymous, function: target } = callee;
  if (anonymous) return settle(linker, partOf(linker, anonymous, anonymous.expr.operands[position + 1]));
  const parameter = target?.declaration.parameterAt(position);
  if (!target || !parameter) return UNKNOWN_VALUE;
  return substitute(valueOf(linker, parameter.type, target.unit), bindingsAt(linker, callee, site));
}

export function parameterOfCallable(linker: Linker, callable: Value, position: number, unit: Unit): Value {
  const callees = calleesOfValue(linker, callable, unit);
  return unionOf(callees.map((callee) => parameterType(linker, callee, position, undefined)));
}

/** The type that a call expects of one of its arguments. */
export function expectedArgument(linker: Linker, site: CallSite, argument: number): Value {
  const types = calleesOf(linker, site).map((callee) => {
    const position = callee.function ? parameterPositions(callee.function, callee.via, site)[argument]! : argument;
    return parameterType(linker, callee, position, site);
  });
  return unionOf(types);
}
