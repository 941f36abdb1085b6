import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space, TRAILING } from '../../facts/expr.ts';
import type { Callee } from '../../linker/callees.ts';
import { valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import {
  EXTERNAL,
  instanceValue,
  namespaceValue,
  optionsOf,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { isGuessedDouble } from '../frame/test-doubles.ts';
import { BUILTINS } from './builtins.ts';
import { bodiesOf, lexicalConstant, nestedConstant, pathOf, typeAt } from './constants.ts';
import { Mixin, Special } from './conventions.ts';
import { classMember, missingMember, mixinsOf, overridden, topMethod } from './method-lookup.ts';
import { requiredFile } from './requires.ts';
import { rendererOf, templateMethod } from './template-lookup.ts';

/** Marks the namespace of a class as `super` sees it. */
const ABOVE = '^';
/** The namespace of the methods that a template can call. */
const TEMPLATE = '%';

function objectOf(type: Entity): Value {
  const path = pathOf(type);
  return path === undefined ? UNKNOWN_VALUE : namespaceValue(path);
}

function convert(linker: Linker, conversion: string, value: Value, unit: Unit): Value {
  switch (conversion) {
    case Special.Object:
      return value.kind === 'symbols' && !value.entities[0]!.isFunction ? objectOf(value.entities[0]!) : value;
    case Special.ClassOf: {
      const known = withoutVariable(linker, value);
      return known.kind === 'instance' && !known.type.unit.isBuiltin ? objectOf(known.type) : UNKNOWN_VALUE;
    }
    case Special.InstanceOf: {
      const type = value.kind === 'namespace' ? typeAt(linker, unit, value.name) : undefined;
      if (type) return instanceValue(type);
      return value.kind === 'external' ? value : UNKNOWN_VALUE;
    }
    default:
      return value.kind === 'namespace' ? namespaceValue(ABOVE + value.name) : UNKNOWN_VALUE;
  }
}

function special(linker: Linker, { text, operands }: Expr, unit: Unit): Value {
  if (text === Special.Template) return namespaceValue(TEMPLATE);
  if (text === Special.Renderer) return rendererOf(linker, unit);
  return unionOf(optionsOf(valueOf(linker, operands[0]!, unit)).map((option) => convert(linker, text, option, unit)));
}

function namespaceMember(linker: Linker, namespace: string, use: NameUse): Value | undefined {
  const { unit } = use.scope;
  if (namespace === TEMPLATE) return templateMethod(linker, use);
  if (use.space === Space.Type) return nestedConstant(linker, unit, namespace, use.name);
  const isAbove = namespace.startsWith(ABOVE);
  const type = typeAt(linker, unit, isAbove ? namespace.slice(ABOVE.length) : namespace);
  return type && classMember(linker, type, use, isAbove);
}

/** A prepended module stands before the class itself. */
function partsOf(linker: Linker, type: Entity): readonly Entity[] {
  const bodies = bodiesOf(linker, type);
  const prepended = mixinsOf(linker, bodies, Mixin.Prepend).filter((module) => module.kind === 'instance');
  return [...prepended.flatMap((module) => bodiesOf(linker, module.type)), ...bodies];
}

/** Of one type's namesakes, only those of its first part are called. */
function withoutShadowed(callees: readonly Callee[]): readonly Callee[] {
  return callees.filter(({ function: method, via, constructs }) => {
    const first = via?.receiver && !constructs ? via.entities[0]!.parent : undefined;
    return !first || !method || pathOf(method.parent!) === pathOf(first);
  });
}

function matchArguments({ declaration: { parameters } }: Entity, args: readonly Expr[]): number[] {
  let next = 1;
  return args.map(({ op, text }) => {
    if (op === 'named' && text === TRAILING) return parameters.length > 0 ? 0 : -1;
    if (parameters[next]?.arity === 'rest') return next;
    return next < parameters.length ? next++ : -1;
  });
}

export const rules: LinkRules = {
  builtins: BUILTINS,
  linearisation: 'c3',
  module: requiredFile,
  special,
  namespaceMember,
  missingMember,
  partsOf,
  overridden,
  matchArguments,
  name: (linker, use) =>
    use.space === Space.Call ? (topMethod(linker, use) ?? EXTERNAL) : lexicalConstant(linker, use),
  fits: (entity) => !entity.has(Flag.Static),
  callees: (_linker, callees, { unit }) => withoutShadowed(callees).filter((callee) => !isGuessedDouble(callee, unit)),
  constructorNames: () => ['initialize'],
};
