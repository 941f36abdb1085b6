import type { Expr } from '../../facts/expr.ts';
import { extensionsOf } from '../../linker/ancestry.ts';
import { declaredTypeOf, evaluate, instanceOf, nameUse, valueOf } from '../../linker/evaluate.ts';
import { substitute } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import type { LinkRules } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { builtinName, entitiesOf, symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { ofValues, specials } from '../frame/rules.ts';
import { builtins } from './builtins.ts';
import { Pseudo, RustSpace, Special } from './conventions.ts';
import { callees, missingMember } from './methods.ts';
import { crateRootOf, moduleAround, moduleFile, modulesUpFrom } from './module-tree.ts';
import { externCrate, fits, inExternCrate, inModule, resolveName, resolveUnimported } from './names.ts';
import { associatedType, boundTrait, derefChain, implementedBy, pointeeOf } from './traits.ts';

const moduleValue = (module: Entity | undefined): Value => (module ? symbols([module]) : UNKNOWN_VALUE);

/** The pattern names the struct or the variant, and the matched value may add its type arguments. */
function patternField(linker: Linker, { operands }: Expr, unit: Unit): Value {
  const [path, field] = operands as [Expr, Expr];
  const named = evaluate(linker, path, unit);
  const variant = entitiesOf(named).find(({ parent }) => parent?.kind === 'enum');
  const written = variant ? undefined : instanceOf(linker, named, []);
  const type = variant?.parent ?? (written?.kind === 'instance' ? written.type : undefined);
  const chain = derefChain(linker, valueOf(linker, field, unit), unit);
  const matched = chain.find((value) => (value.kind === 'instance' && value.type === type) || value.kind === 'record');
  if (!variant) {
    const use = { name: field.text, space: RustSpace.Field, scope: unit.entity(0) };
    return findMember(linker, matched ?? written!, use) ?? UNKNOWN_VALUE;
  }
  const [declared] = linker.declaredIn(variant, field.text);
  const args = matched?.kind === 'instance' ? matched.args : [];
  return declared
    ? substitute(declaredTypeOf(linker, declared), [{ owner: type!, args, self: undefined }])
    : UNKNOWN_VALUE;
}

const special = specials({
  [Special.Self]: (linker, { at }, unit) => moduleValue(moduleAround(linker.at(unit, at))),
  [Special.Super]: (linker, { at }, unit) => moduleValue(modulesUpFrom(linker, moduleAround(linker.at(unit, at)))[1]),
  [Special.Crate]: (linker, _, unit) => moduleValue(crateRootOf(linker, linker.at(unit, 0))),
  [Special.Unimported]: (linker, { operands }, unit) => resolveUnimported(linker, nameUse(linker, operands[0]!, unit)),
  [Special.ExternCrate]: (linker, { operands }, unit) => externCrate(linker, operands[0]!.text, unit),
  [Special.Associated]: (linker, { operands: [base] }, unit) =>
    associatedType(linker, valueOf(linker, base!, unit), base!.text, unit),
  [Special.Qualified]: ofValues((_, items) => ({ kind: 'intersection', items })),
  [Special.Bound]: boundTrait,
  [Special.PatternField]: patternField,
  [Special.Deref]: ofValues((linker, [value], unit) => {
    // A method call doesn't see through a raw pointer, so only `*` does.
    const isRawPointer = value.kind === 'instance' && builtinName(value) === 'pointer';
    return (isRawPointer ? value.args[0] : pointeeOf(linker, value, unit)) ?? value;
  }),
});

/**
 * A type may be written once for each `cfg`. What the project implements for a built-in type holds only for some
 * type arguments, so `missingMember` looks at that.
 */
function partsOf(linker: Linker, type: Entity): readonly Entity[] {
  if (type.unit.isBuiltin || !type.isType) return [type];
  const isVariant = (other: Entity): boolean =>
    other !== type && other.kind === type.kind && other.declaration.typeParameters.length === 0;
  return [type, ...linker.declaredIn(type.parent!, type.name).filter(isVariant), ...extensionsOf(linker, type)];
}

export const rules: LinkRules = {
  builtins,
  module: (linker, specifier) => moduleValue(moduleFile(linker, specifier)),
  name: resolveName,
  special,
  moduleMember: (linker, module, { name, space }) => inModule(linker, module, name, space),
  namespaceMember: inExternCrate,
  missingMember,
  fits,
  partsOf,
  constructorNames: () => [Pseudo.Constructor],
  explicitReceiver: true,
  callees,
  overridden: implementedBy,
};
