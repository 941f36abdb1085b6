import { Space } from '../../facts/expr.ts';
import { asAncestor, lineageOf } from '../../linker/ancestry.ts';
import { evaluate, instanceOf, valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import { folderOf, joinPath } from '../../linker/project-paths.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { external, typesAmong, type Value } from '../../linker/value.ts';
import { nearestTo } from '../frame/nearest.ts';
import { fileAt, specials } from '../frame/rules.ts';
import { isGuessedDouble } from '../frame/test-doubles.ts';
import { BUILTINS } from './builtins.ts';
import { publishedAs, Special } from './names.ts';
import { templateVariable } from './template-variables.ts';

function lookUpName(linker: Linker, { name: fullName, space, scope: { unit } }: NameUse): Value {
  const { namespace, name } = publishedAs(space, fullName);
  const declared = found(linker, nearestTo(unit.path, linker.published(unit, namespace, name)), space);
  return declared ?? (fullName.includes('\\') ? external(fullName) : builtinNamed(linker, unit, fullName));
}

function narrowedValue(linker: Linker, tested: Value, old: Value): Value {
  const known = withoutVariable(linker, old);
  if (known.kind !== 'instance') return tested;
  const isNoNews = tested.kind === 'instance' && asAncestor(linker, known, tested.type);
  return isNoNews ? old : { kind: 'intersection', items: [tested, old] };
}

const special = specials({
  [Special.Given]: (linker, { operands: [variable] }, unit) => templateVariable(linker, unit, variable!.text.slice(1)),
  [Special.Narrowed]: (linker, { operands: [tested, old] }, unit) =>
    narrowedValue(linker, evaluate(linker, tested!, unit), valueOf(linker, old!, unit)),
  [Special.OrGlobal](linker, { operands: [global, namespaced] }, unit) {
    const own = evaluate(linker, namespaced!, unit);
    return own.kind === 'external' ? evaluate(linker, global!, unit) : own;
  },
});

/** Method names ignore case. Code seldom differs from the declaration, so that is tried only after a miss. */
function methodInAnyCase(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const object = withoutVariable(linker, instanceOf(linker, receiver, []));
  if (use.space !== Space.Call || object.kind !== 'instance') return undefined;
  const wanted = use.name.toLowerCase();
  const method = typesAmong(lineageOf(linker, object))
    .flatMap((type) => linker.childrenOf(type))
    .find(({ name }) => name.toLowerCase() === wanted);
  return method && findMember(linker, receiver, { ...use, name: method.name });
}

function fits(entity: Entity, space: Space): boolean {
  if (space === Space.Call) return entity.isFunction;
  return space === Space.Type ? entity.isType : entity.isData;
}

export const rules: LinkRules = {
  builtins: BUILTINS,
  module: (linker, specifier, from) => fileAt(linker, joinPath(folderOf(from.path), specifier)),
  name: lookUpName,
  special,
  missingMember: methodInAnyCase,
  fits,
  callees: (_linker, callees, { unit }) => callees.filter((callee) => !isGuessedDouble(callee, unit)),
  constructorNames: () => ['__construct'],
};
