import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import { basesOf } from '../../linker/ancestry.ts';
import { namesakesIn } from '../../linker/channels/overrides.ts';
import { evaluate } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import { ownMembers } from '../../linker/members.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { entitiesOf, namespaceValue, UNKNOWN_VALUE, type Value, withNullable } from '../../linker/value.ts';
import { specials, typeOfOperand } from '../frame/rules.ts';
import { BUILTINS } from './builtins.ts';
import { applicableCallees, extensionMethods } from './callees.ts';
import { CSharpFlag, Published, Special, splitArity, withArity } from './conventions.ts';
import { conversionCost } from './conversions.ts';
import { libraryName, lookUpName, memberOfNamespace, memberWithArity, thisIn, usingTarget } from './names.ts';
import { partsOfType } from './namespaces.ts';

const COMPONENT_ARITIES = [0, 1, 2, 3];

function componentNamed(linker: Linker, tag: Expr, unit: Unit): Value {
  for (const arity of COMPONENT_ARITIES) {
    const value = evaluate(linker, { ...tag, text: withArity(tag.text, arity) }, unit);
    // Only a partial class or one with a base can be a component. Any other just shares its name with a library's.
    const [type] = entitiesOf(value);
    if (type?.kind === 'class' && (type.has(CSharpFlag.Partial) || type.declaration.bases.length > 0)) return value;
  }
  return UNKNOWN_VALUE;
}

const evaluateSpecial = specials({
  [Special.PartialThis]: (linker, { at }, unit) => thisIn(linker, linker.at(unit, at)),
  [Special.UsingTarget]: (linker, { operands, at }, unit) => usingTarget(linker, operands[0]!, linker.at(unit, at)),
  [Special.Component]: (linker, { operands }, unit) => componentNamed(linker, operands[0]!, unit),
  [Special.Nullable]: (linker, { operands }, unit) => withNullable(evaluate(linker, operands[0]!, unit), true),
  [Special.TypeOf]: typeOfOperand,
  [Special.Method](linker, { operands }, unit) {
    const value = evaluate(linker, operands[0]!, unit);
    return entitiesOf(value).some((entity) => entity.isFunction) ? value : UNKNOWN_VALUE;
  },
  [Special.ExternalHandler]: (linker, { operands: [event, handler] }, unit) =>
    evaluate(linker, event!, unit).kind === 'external' ? evaluate(linker, handler!, unit) : UNKNOWN_VALUE,
});

function missingMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  if (receiver.kind === 'namespace') return libraryName(linker, use.scope.unit, use.name);
  if (receiver.kind === 'external' && use.space === Space.Type) return libraryName(linker, use.scope.unit, use.name);
  if (splitArity(use.name).arity > 0) return memberWithArity(linker, receiver, use);
  if (receiver.kind === 'function' && use.name === 'Invoke') return receiver;
  if (use.space === Space.Call) return extensionMethods(linker, receiver, use);
  // `T?` is read as `T`.
  const mayBeNullable = receiver.kind === 'instance' && receiver.type.declaration.bases.length === 0;
  return use.name === 'Value' && mayBeNullable ? withNullable(receiver, false) : undefined;
}

function fits(entity: Entity, space: Space): boolean {
  if (entity.has(CSharpFlag.ExplicitImplementation)) return false;
  if (space === Space.Type) return entity.isType;
  // A collection has both `Count` and `Count()`.
  if (entity.unit.isBuiltin && !entity.isType) return entity.isFunction === (space === Space.Call);
  return space === Space.Call ? !entity.isType : !entity.has(Flag.Constructor);
}

/** Without `override`, a method hides its namesake in a base class, though it still implements an interface's. */
function overridden(linker: Linker, method: Entity): readonly Entity[] {
  if (method.has(Flag.Static) || !method.parent?.isType) return [];
  const namesakes = namesakesIn(linker, basesOf(linker, method.parent), method);
  return method.has(CSharpFlag.Override) ? namesakes : namesakes.filter(({ parent }) => parent?.kind === 'interface');
}

export const rules: LinkRules = {
  builtins: BUILTINS,
  module: (_linker, specifier) => namespaceValue(specifier),
  name: lookUpName,
  special: evaluateSpecial,
  namespaceMember: memberOfNamespace,
  missingMember,
  fits,
  partsOf: partsOfType,
  constructorNames: (type) => [type.name],
  overloads: true,
  ranksOverloads: true,
  // Only an extension method can be reached through its type and yet not be static.
  explicitReceiver: true,
  conversionCost,
  callees: applicableCallees,
  definitionsOf: (linker, { parent, name }) =>
    ownMembers(linker, parent!, name).filter((part) => part.has(CSharpFlag.Partial) && !part.has(Flag.Forward)),
  overridden,
  usualImplementations: (linker, { unit, name }) => linker.published(unit, Published.Types, name.replace(/^I/, '')),
};
