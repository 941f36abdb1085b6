/** How C++ finds a name: outwards through functions, classes and namespaces, then through `using namespace`. */
import { firstDefined } from '../../../base/collections.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import { lineageOf } from '../../linker/ancestry.ts';
import { evaluate, instanceOf } from '../../linker/evaluate.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { entitiesOf, external, genericInstance, namespaceValue, typeNamedBy, type Value } from '../../linker/value.ts';
import { joinNamespace, Published, USING_DIRECTIVE } from '../c/conventions.ts';
import { viewOf } from '../c/includes.ts';
import { pathOfNamespace, unseenName, visibleName } from '../c/lookup.ts';
import { cachedBySpace, namespacesUpFrom } from '../frame/rules.ts';

const STANDARD = 'std';

/** What the qualifier of an out-of-line definition names: an instance of a class, or a namespace. */
export function ownerOf(linker: Linker, extension: Entity): Value {
  const named = evaluate(linker, extension.declaration.type.operands[0]!, extension.unit);
  return named.kind === 'namespace' ? named : instanceOf(linker, named, []);
}

interface Surroundings {
  /** The functions and classes around a place, innermost first. */
  scopes: readonly Entity[];
  namespaces: readonly string[];
}

const GLOBAL: Surroundings = { scopes: [], namespaces: [''] };

const surroundingsOf = cached(GLOBAL, (linker, scope: Entity): Surroundings => {
  const namespace = pathOfNamespace(scope);
  if (namespace !== undefined) return { scopes: [], namespaces: namespacesUpFrom(namespace, '::') };
  if (scope.kind !== 'extension') {
    const outer = surroundingsOf(linker, scope.parent!);
    const fixture = scope.kind === 'function' ? evaluate(linker, scope.declaration.receiver, scope.unit) : undefined;
    return { ...outer, scopes: [scope, ...(fixture?.kind === 'instance' ? [fixture.type] : []), ...outer.scopes] };
  }
  const owner = ownerOf(linker, scope);
  if (owner.kind === 'namespace') return { scopes: [], namespaces: namespacesUpFrom(owner.name, '::') };
  return surroundingsOf(linker, owner.kind === 'instance' && !owner.type.unit.isBuiltin ? owner.type : scope.parent!);
});

function isOpenedByMacro(linker: Linker, from: Unit, name: string): boolean {
  return name !== STANDARD && linker.publishers(from, Published.MacroNamespaces, name).length > 0;
}

function innerNamespace(linker: Linker, from: Unit, outer: string, name: string): string | undefined {
  const isStandard = outer === '' && name === STANDARD;
  const exists = isStandard || linker.publishers(from, Published.Namespaces + outer, name).length > 0;
  return exists ? joinNamespace(outer, name) : undefined;
}

function namespaceUsedBy(linker: Linker, directive: Entity): string[] {
  const [first = '', ...rest] = directive.declaration.type.text.split('::');
  for (const outer of surroundingsOf(linker, directive.parent!).namespaces) {
    const namespace = innerNamespace(linker, directive.unit, outer, first);
    if (namespace !== undefined) return [[namespace, ...rest].join('::')];
  }
  return [];
}

function directivesOf(linker: Linker, unit: Unit): readonly Entity[] {
  // The question is recorded for the name, whichever parent it is asked of.
  linker.declaredIn(unit.entity(0), USING_DIRECTIVE);
  return unit.named(USING_DIRECTIVE);
}

/** The namespaces that `using namespace` brings to a place, in its own file or in one that it includes. */
const usedNamespaces = cached<Entity, readonly string[]>([], (linker, scope) => {
  const { scopes, namespaces } = surroundingsOf(linker, scope);
  const units = [scope.unit, ...viewOf(linker, scope.unit).usingNamespaces];
  const directives = units
    .flatMap((unit) => directivesOf(linker, unit))
    .filter(({ parent }) => {
      const namespace = pathOfNamespace(parent!);
      return namespace === undefined ? scopes.includes(parent!) : namespaces.includes(namespace);
    });
  return [...new Set(directives.flatMap((directive) => namespaceUsedBy(linker, directive)))];
});

/** A file's functions mostly ask for the same names, and for the same operators. A line break parts namespace and name. */
const atPath = cachedBySpace(undefined, (linker, file, path, space): Value | undefined => {
  const [namespace = '', name = ''] = path.split('\n');
  if (namespace === STANDARD) {
    const standard = builtinNamed(linker, file.unit, name);
    return standard.kind === 'external' ? undefined : standard;
  }
  const mayBeNamespace = space === Space.Type || space === Space.Any;
  const inner = mayBeNamespace ? innerNamespace(linker, file.unit, namespace, name) : undefined;
  const visible = visibleName(linker, namespace, { name, space, scope: file });
  return visible ?? (inner === undefined ? undefined : namespaceValue(inner));
});

function inNamespace(linker: Linker, namespace: string, { name, space, scope }: NameUse): Value | undefined {
  return atPath(linker, scope.unit.entity(0), `${namespace}\n${name}`, space);
}

function inScope(linker: Linker, scope: Entity, use: NameUse): Value | undefined {
  if (scope.kind !== 'class') return found(linker, linker.declaredIn(scope, use.name), use.space);
  const self = genericInstance(scope);
  const member = findMember(linker, self, use);
  if (member) return member;
  // A class knows its own name and its bases', whichever namespaces they are in.
  const type = lineageOf(linker, self).find((base) => base.kind === 'instance' && base.type.name === use.name);
  return type && typeNamedBy(type);
}

function macroNamespace(linker: Linker, outer: string, { name, space, scope }: NameUse): Value | undefined {
  const exists = space === Space.Type && isOpenedByMacro(linker, scope.unit, name);
  return exists ? namespaceValue(joinNamespace(outer, name)) : undefined;
}

/** In the namespaces around a place, and in those that it uses. */
export function outsideClasses(linker: Linker, use: NameUse): Value | undefined {
  const find = (namespace: string): Value | undefined => inNamespace(linker, namespace, use);
  return (
    firstDefined(surroundingsOf(linker, use.scope).namespaces, find) ??
    firstDefined(usedNamespaces(linker, use.scope), find)
  );
}

/** In the namespace of a type, as argument-dependent lookup does. */
export function besideType(linker: Linker, type: Entity, use: NameUse): Value | undefined {
  return inNamespace(linker, surroundingsOf(linker, type).namespaces[0]!, use);
}

export function lookUp(linker: Linker, use: NameUse): Value {
  const { scopes, namespaces } = surroundingsOf(linker, use.scope);
  return (
    firstDefined(scopes, (scope) => inScope(linker, scope, use)) ??
    outsideClasses(linker, use) ??
    macroNamespace(linker, '', use) ??
    firstDefined(namespaces, (namespace) => unseenName(linker, namespace, use)) ??
    external(use.name)
  );
}

/** `namespace::name`. What a macro's namespace holds is found in the one around it. */
export function namespaceMember(linker: Linker, namespace: string, use: NameUse): Value {
  const { unit } = use.scope;
  const member = inNamespace(linker, namespace, use);
  if (member) return member;
  const names = namespace.split('::');
  const unwritten = names.findIndex((name) => isOpenedByMacro(linker, unit, name));
  if (unwritten >= 0) return namespaceMember(linker, names.toSpliced(unwritten, 1).join('::'), use);
  return macroNamespace(linker, namespace, use) ?? unseenName(linker, namespace, use) ?? external(use.name);
}

const MAX_MACRO_DEPTH = 8;

/** Which argument is the fixture, for macros that a library defines: Boost.Test's, then the names that others use. */
const LIBRARY_MACROS: readonly (readonly [RegExp, number])[] = [
  [/^BOOST_FIXTURE_TEST_CASE_TEMPLATE$/, 3],
  [/^BOOST_FIXTURE_TEST_/, 1],
  [/_[FP]$|^TYPED_|_FIXTURE$|(?:CASE|SCENARIO)_METHOD/, 0],
];

/** The one of a macro's arguments that it derives a class from, itself or through other macros. */
export function fixtureAmong(
  linker: Linker,
  [macro, ...args]: readonly Expr[],
  unit: Unit,
  depth = 0,
): Expr | undefined {
  const definition = entitiesOf(evaluate(linker, macro!, unit)).find(({ kind }) => kind === 'macro');
  if (definition && depth < MAX_MACRO_DEPTH) {
    const { receiver, type } = definition.declaration;
    const base = type.op === 'call' ? fixtureAmong(linker, type.operands, definition.unit, depth + 1) : receiver;
    if (base?.op === 'parameter') return args[base.position];
  }
  const [, position] = LIBRARY_MACROS.find(([pattern]) => pattern.test(macro!.text)) ?? [];
  return position === undefined ? undefined : args[position];
}
