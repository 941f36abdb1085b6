import { Protocol, Space } from '../../../facts/expr.ts';
import { DESCRIBED_PACKAGES, OUTPUT_TYPES } from '../../../frameworks/layouts/javascript-types.ts';
import { type Callee, type CallSite, isProjectSymbol } from '../../../linker/callees.ts';
import { evaluate, instanceOf, valueOf } from '../../../linker/evaluate.ts';
import { withoutVariable } from '../../../linker/generics.ts';
import type { Linker } from '../../../linker/linker.ts';
import { findMember, memberOf } from '../../../linker/members.ts';
import { builtinNamed } from '../../../linker/names.ts';
import type { LinkRules, NameUse } from '../../../linker/rules.ts';
import type { Unit } from '../../../linker/unit.ts';
import {
  entitiesOf,
  external,
  EXTERNAL,
  instanceValue,
  namespaceValue,
  optionsOf,
  symbols,
  unionOf,
  type Value,
} from '../../../linker/value.ts';
import { specials } from '../../frame/rules.ts';
import { ScriptFlag, Special } from '../conventions.ts';
import { builtins } from './builtins.ts';
import { componentSpecials, isStateSetter, renderedBy } from './components.ts';
import { holderOf, moduleMember, required } from './exports.ts';
import { mixedInto } from './mixins.ts';
import { fitsMeaning, lookUpName, partsOf } from './names.ts';
import { importedFile } from './specifiers.ts';

function isFunction(value: Value): boolean {
  return value.kind === 'function' || entitiesOf(value).some((entity) => entity.isFunction);
}

function module(linker: Linker, specifier: string, from: Unit): Value {
  const file = importedFile(linker, specifier, from);
  if (file) return symbols([file]);
  const described = DESCRIBED_PACKAGES.get(specifier);
  return described ? namespaceValue(described) : EXTERNAL;
}

function namespaceMember(linker: Linker, namespace: string, { name, scope }: NameUse): Value {
  const member = builtinNamed(linker, scope.unit, `${namespace}.${name}`);
  return member.kind === 'symbols' ? member : name === 'default' ? namespaceValue(namespace) : external(name);
}

const special = specials({
  ...componentSpecials,
  [Special.Required]: (linker, { operands }, unit) => required(linker, evaluate(linker, operands[0]!, unit)),
  [Special.Bound]: (linker, { operands: [target, site] }, unit) =>
    evaluate(linker, isFunction(valueOf(linker, target!, unit)) ? target! : site!, unit),
  [Special.Mixed]: (linker, { operands }, unit) => ({
    kind: 'intersection',
    items: mixedInto(linker, operands[0]!, unit).map((type) => instanceValue(type)),
  }),
});

function missingMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const members = optionsOf(withoutVariable(linker, receiver)).flatMap((option): Value | Value[] => {
    if (option.kind === 'tuple') {
      const array = instanceOf(linker, builtinNamed(linker, use.scope.unit, 'Array'), [unionOf(option.items)]);
      return memberOf(linker, array, use);
    }
    if ((use.name === 'call' || use.name === 'apply') && isFunction(option)) return option;
    if (option.kind !== 'record' && option.kind !== 'instance' && option.kind !== 'intersection') return [];
    // An index signature gives the type of any property, but an array's gives only that of its items.
    const protocol = (name: string): Value | undefined =>
      findMember(linker, option, { ...use, name, space: Space.Any });
    const indexed = protocol(Protocol.Index);
    return indexed && !protocol(Protocol.Element) ? indexed : [];
  });
  return members.length > 0 ? unionOf(members) : undefined;
}

/** What a factory made has no name but that of the variable it was put in, so a call ends there. */
function endingAtVariable(linker: Linker, found: readonly Callee[], { expr, unit }: CallSite): readonly Callee[] {
  const [variable] = entitiesOf(evaluate(linker, expr.operands[0]!, unit));
  if (!variable?.has(ScriptFlag.Produced) || !isProjectSymbol(variable)) return found;
  return found.length > 0 ? found.map((callee) => ({ ...callee, variable })) : [{ variable }];
}

function callees(linker: Linker, found: readonly Callee[], site: CallSite): readonly Callee[] {
  // A parameter of the type `typeof save` may be any function like it.
  if (site.expr.operands[0]!.op === 'parameter') {
    return found.filter((callee) => callee.constructs || !callee.function || !isProjectSymbol(callee.function));
  }
  const isPlain = ({ constructs, via }: Callee): boolean => !constructs && !isStateSetter(via);
  if (site.expr.op === 'new') {
    const mixed = mixedInto(linker, site.expr.operands[0]!, site.unit).map((constructs) => ({ constructs }));
    return endingAtVariable(linker, [...found, ...mixed], site);
  }
  if (found.every(isPlain)) return endingAtVariable(linker, found, site);
  return found.flatMap((callee) => (isStateSetter(callee.via) ? [] : renderedBy(linker, callee, site.unit)));
}

export const rules: LinkRules = {
  builtins,
  module,
  name: lookUpName,
  special,
  holderOf,
  moduleMember,
  namespaceMember,
  missingMember,
  fits: fitsMeaning,
  partsOf,
  constructorNames: () => ['constructor'],
  callees,
  invokesReceiver: (_, { unit, parent }) => unit.isBuiltin && OUTPUT_TYPES.has(parent!.name),
};
