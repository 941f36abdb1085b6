/** The classes that a template's names lead to. */
import { Space } from '../../../facts/expr.ts';
import { evaluate, instanceOf } from '../../../linker/evaluate.ts';
import type { Linker } from '../../../linker/linker.ts';
import { findMember } from '../../../linker/members.ts';
import { folderOf, foldersUpFrom } from '../../../linker/project-paths.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import { EXTERNAL, unionOf, type Value } from '../../../linker/value.ts';
import { TemplateNamespace } from '../conventions.ts';

function classesOf(linker: Linker, aliases: readonly Entity[]): Value {
  return unionOf(aliases.map(({ declaration, unit }) => evaluate(linker, declaration.type, unit)));
}

/** Several applications may use one name, and a template means the nearest. A tie gives none. */
export function classSelectedBy(linker: Linker, namespace: string, name: string, unit: Unit): Value {
  const all = linker.published(unit, namespace, name);
  for (const folder of all.length > 0 ? foldersUpFrom(folderOf(unit.path)) : []) {
    const near = all.filter((alias) => folder === '' || alias.unit.path.startsWith(`${folder}/`));
    if (near.length > 0) return near.length === 1 ? classesOf(linker, near) : EXTERNAL;
  }
  return EXTERNAL;
}

/** An instance of each component that has this file as its template. */
export function hostOf(linker: Linker, unit: Unit): Value {
  return instanceOf(linker, classesOf(linker, linker.published(unit, TemplateNamespace.Hosts, unit.path)), []);
}

/** The method that a pipe runs. */
export function pipeNamed(linker: Linker, name: string, unit: Unit): Value {
  const pipe = instanceOf(linker, classSelectedBy(linker, TemplateNamespace.Pipes, name, unit), []);
  return findMember(linker, pipe, { name: 'transform', space: Space.Value, scope: unit.entity(0) }) ?? EXTERNAL;
}
