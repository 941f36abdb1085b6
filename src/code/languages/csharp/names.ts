import { firstDefined } from '../../../base/collections.ts';
import { Flag, qualify } from '../../facts/declaration.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import { evaluate } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import {
  external,
  genericInstance,
  instanceValue,
  namespaceValue,
  symbols,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { cachedBySpace } from '../frame/rules.ts';
import { KEYWORD_TYPES } from './builtins.ts';
import { splitArity, Using } from './conventions.ts';
import { directivesIn, isNamespace, type NamespaceLevel, levelsOf, typeIn, wholeType } from './namespaces.ts';

export function thisIn(linker: Linker, part: Entity): Value {
  return instanceValue(wholeType(linker, part), genericInstance(part).args);
}

/** A member of a type. Where the name bears an arity, it is a nested type with that many parameters. */
export function memberWithArity(linker: Linker, object: Value, use: NameUse): Value | undefined {
  const { name, arity } = splitArity(use.name);
  const member = findMember(linker, object, { ...use, name });
  if (member?.kind !== 'symbols' || !member.entities[0]!.isType) return member;
  const type = member.entities.find(({ declaration }) => declaration.typeParameters.length === arity);
  return type && { ...member, entities: [wholeType(linker, type)] };
}

export function libraryName(linker: Linker, from: Unit, text: string): Value {
  const { name } = splitArity(text);
  return builtinNamed(linker, from, KEYWORD_TYPES.get(name) ?? name);
}

export function memberOfNamespace(linker: Linker, namespace: string, { name, scope }: NameUse): Value | undefined {
  const type = typeIn(linker, scope.unit, [namespace], name);
  if (type) return symbols([type]);
  const fullName = qualify(namespace, name);
  return isNamespace(linker, scope.unit, fullName) ? namespaceValue(fullName) : undefined;
}

/** The types whose members a level's `using static` directives import. */
export function staticImports(linker: Linker, { block }: NamespaceLevel): Value[] {
  const directives = block ? directivesIn(linker, block, Using.Static) : [];
  return directives.map(({ declaration, unit }) => evaluate(linker, declaration.type, unit));
}

function importedAt(linker: Linker, level: NamespaceLevel, use: NameUse): Value | undefined {
  if (!level.block) return undefined;
  if (use.space !== Space.Call) {
    const [alias] = directivesIn(linker, level.block, use.name);
    if (alias) return evaluate(linker, alias.declaration.type, alias.unit);
    const type = typeIn(linker, use.scope.unit, level.imported, use.name);
    if (type) return symbols([type]);
  }
  return firstDefined(staticImports(linker, level), (type) => memberWithArity(linker, type, use));
}

function searchNamespaces(linker: Linker, use: NameUse, ignoredBlock?: Entity): Value {
  for (const level of levelsOf(linker, use.scope)) {
    const value =
      (use.space === Space.Call ? undefined : memberOfNamespace(linker, level.namespace, use)) ??
      (level.block === ignoredBlock ? undefined : importedAt(linker, level, use));
    if (value) return value;
  }
  return use.space === Space.Call ? external('') : libraryName(linker, use.scope.unit, use.name);
}

const nameInScope = cachedBySpace(UNKNOWN_VALUE, (linker, scope, name, space): Value => {
  const use = { name, space, scope };
  if (!scope.isType) return searchNamespaces(linker, use);
  const object = scope.has(Flag.Static) ? symbols([scope]) : thisIn(linker, scope);
  return memberWithArity(linker, object, use) ?? nameInScope(linker, scope.parent!, name, space);
});

export function lookUpName(linker: Linker, { name, space, scope: innermost }: NameUse): Value {
  for (let scope = innermost; ; scope = scope.parent!) {
    const functions = linker.declaredIn(scope, name).filter(({ kind }) => kind === 'function');
    const local = found(linker, functions, space);
    if (local) return local;
    if (!scope.isFunction && !scope.isData) return nameInScope(linker, scope, name, space);
  }
}

/** What a directive in `block` names. Its first name is looked up as if the block had no directives. */
export function usingTarget(linker: Linker, expr: Expr, block: Entity): Value {
  const use = { name: expr.text, space: Space.Type, scope: block };
  if (expr.op === 'name') return searchNamespaces(linker, use, block);
  if (expr.op !== 'member' && expr.op !== 'specialised') return evaluate(linker, expr, block.unit);
  const [first, ...args] = expr.operands;
  const outer = usingTarget(linker, first!, block);
  if (expr.op === 'member') {
    const member = outer.kind === 'namespace' ? findMember(linker, outer, use) : memberWithArity(linker, outer, use);
    return member ?? libraryName(linker, block.unit, expr.text);
  }
  if (outer.kind !== 'symbols') return outer;
  return { ...outer, typeArgs: args.map((argument) => evaluate(linker, argument, block.unit)) };
}
