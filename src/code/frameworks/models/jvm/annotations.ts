/** Annotations as the JVM's frameworks read them: through annotations of annotations, and from overridden methods. */
import { uniqueBy } from '../../../../base/collections.ts';
import { Flag } from '../../../facts/declaration.ts';
import { overriddenBy } from '../../../linker/channels/overrides.ts';
import type { Halves } from '../../halves.ts';
import { isAmong, type Names } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import type { Term } from '../../reading/term.ts';

const MAX_DEPTH = 4;

/** The annotation of these names, after those of the project's own through which it is present. Else nothing. */
export function annotationChain(holder: Definition, names: Names, depth = 0): Call[] {
  const direct = holder.annotation(names);
  if (direct) return [direct];
  for (const annotation of depth < MAX_DEPTH ? holder.annotations : []) {
    const [type] = annotation.callee.named;
    const inner = type ? annotationChain(type, names, depth + 1) : [];
    if (inner.length > 0) return [annotation, ...inner];
  }
  return [];
}

/** The chain of the first of these declarations that has one. */
export function firstChain(holders: readonly Definition[], names: Names): Call[] {
  for (const holder of holders) {
    const chain = annotationChain(holder, names);
    if (chain.length > 0) return chain;
  }
  return [];
}

/** An annotation's `value`, or an element that is its alias. Kotlin may list the items as so many arguments. */
export function valuesOf(annotation: Call | undefined, ...aliases: string[]): Term[] {
  if (!annotation) return [];
  const named = annotation.keyword(...aliases, 'value');
  return (named.exists ? [named] : annotation.args).flatMap(({ itemsOrSelf }) => itemsOrSelf);
}

export function exactValues(annotation: Call | undefined, ...aliases: string[]): string[] {
  return valuesOf(annotation, ...aliases).flatMap(({ exacts }) => exacts);
}

/** A method, then those that it overrides or implements. */
export function withOverridden(method: Definition, depth = 0): Definition[] {
  const { entity, place } = method;
  const bases = depth < MAX_DEPTH ? overriddenBy(place.linker, entity) : [];
  return [method, ...bases.flatMap((base) => withOverridden(new Definition(base, place), depth + 1))];
}

/** The methods that an instance has, each with those that it overrides. */
export function methodsOf(type: Definition): Definition[][] {
  const declared = type.lineage.flatMap(({ members }) => members.filter(({ kind }) => kind === 'method'));
  const versions = uniqueBy(declared, ({ key }) => key).map((method) => withOverridden(method));
  const overridden = new Set(versions.flatMap((list) => list.slice(1).map(({ key }) => key)));
  return versions.filter(([method]) => !overridden.has(method!.key));
}

export const isConcrete = ({ kind, entity }: Definition): boolean =>
  kind === 'class' && !entity.has(Flag.Abstract | Flag.Hidden);

/** At a method's annotation of these names, or else at the method, as far as they are in the file at hand. */
export function atAnnotation(out: Halves, method: Definition, names: Names): Halves {
  const site = out.sitesOf(method, 'annotation').find(({ name, parameter }) => !parameter && isAmong(name, names));
  return out.at(site ?? method);
}
