/** No type names the interfaces that it implements: it does if its method set has all of their methods. */
import { NONE } from '../../../base/collections.ts';
import { Space } from '../../facts/expr.ts';
import { extendedType, lineageOf } from '../../linker/ancestry.ts';
import { declaredTypeOf, valueOf } from '../../linker/evaluate.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, instanceValue, typesAmong, type Value } from '../../linker/value.ts';
import { EMBEDDED_FIELDS, interfaceMethods } from './conventions.ts';

/** A type that very many embed is checked against only the nearest of them. */
const MAX_EMBEDDERS = 32;

/** A type may be declared once for each platform. */
function isSameType(a: Entity, b: Entity): boolean {
  const { namespace } = a.declaration;
  return a === b || (a.name === b.name && namespace !== undefined && namespace === b.declaration.namespace);
}

function mayAllBeSame(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((item, i) => mayBeSame(item, b[i]!));
}

function mayBeSame(a: Value, b: Value): boolean {
  if ([a.kind, b.kind].some((kind) => kind === 'unknown' || kind === 'variable')) return true;
  if (a.kind === 'instance' && b.kind === 'instance') return isSameType(a.type, b.type) && mayAllBeSame(a.args, b.args);
  if (a.kind === 'external' && b.kind === 'external') return a.name === b.name;
  if (a.kind === 'tuple' && b.kind === 'tuple') return mayAllBeSame(a.items, b.items);
  return a.kind === b.kind;
}

function hasSameSignature(linker: Linker, a: Entity, b: Entity): boolean {
  // The table of built-ins has only names.
  if (a.unit.isBuiltin || b.unit.isBuiltin) return true;
  const typesOf = (method: Entity): Value[] => [
    declaredTypeOf(linker, method),
    ...method.declaration.parameters.map(({ type }) => valueOf(linker, type, method.unit)),
  ];
  return mayAllBeSame(typesOf(a), typesOf(b));
}

const requiredMethods = cached(NONE, (linker, contract: Entity): readonly Entity[] =>
  typesAmong(lineageOf(linker, instanceValue(contract)))
    .flatMap((type) => linker.childrenOf(type))
    .filter((member) => member.isFunction),
);

function methodsNamed(linker: Linker, type: Entity, name: string): readonly Entity[] {
  const member = findMember(linker, instanceValue(type), { name, space: Space.Any, scope: type });
  return member ? entitiesOf(member).filter((entity) => entity.isFunction) : NONE;
}

function satisfies(linker: Linker, type: Entity, contract: Entity): boolean {
  return requiredMethods(linker, contract).every((required) =>
    methodsNamed(linker, type, required.name).some((method) => hasSameSignature(linker, method, required)),
  );
}

/** A type, and the structs that embed it at any depth. */
const withEmbedders = cached(NONE, (linker, type: Entity): readonly Entity[] => {
  const types = new Set([type]);
  for (const embedded of types) {
    for (const field of linker.published(type.unit, EMBEDDED_FIELDS, embedded.name)) {
      if (types.size > MAX_EMBEDDERS) break;
      const held = declaredTypeOf(linker, field);
      if (held.kind === 'instance' && isSameType(held.type, embedded)) types.add(field.parent!);
    }
  }
  return [...types];
});

/** The methods of interfaces through which `method` can be called. */
export function implementedBy(linker: Linker, method: Entity): readonly Entity[] {
  const part = method.parent!;
  if (part.kind !== 'extension') return NONE;
  const { name, declaration } = method;
  const candidates = linker
    .published(method.unit, interfaceMethods(declaration, part.declaration.namespace!), name)
    .filter((candidate) => hasSameSignature(linker, method, candidate));
  const type = candidates.length > 0 ? extendedType(linker, part) : undefined;
  if (!type) return NONE;

  // A promoted method may complete an interface that its own type doesn't.
  const fitsThroughEmbedding = (contract: Entity): boolean =>
    withEmbedders(linker, type).some(
      (outer) => methodsNamed(linker, outer, name).includes(method) && satisfies(linker, outer, contract),
    );
  return candidates.filter(({ parent }) => satisfies(linker, type, parent!) || fitsThroughEmbedding(parent!));
}
