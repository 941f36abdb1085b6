/** What several models ask of C# code. */
import { Flag } from '../../../facts/declaration.ts';
import { projectOf } from '../../../languages/csharp/projects.ts';
import { CSharpFlag } from '../../../languages/csharp/conventions.ts';
import { partsOf } from '../../../linker/ancestry.ts';
import { folderOf } from '../../../linker/project-paths.ts';
import { isAmong, type Names } from '../../model.ts';
import { Body } from '../../reading/body.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import { placeIn } from '../../reading/place.ts';
import { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';

export const withoutAsync = (name: string): string => name.replace(/(?<=.)Async$/, '');

/** The folder of the project that a declaration is compiled in. */
export function projectFolder({ place, path }: Definition): string {
  return folderOf(projectOf(place.linker, path));
}

export function partsOfClass({ entity, place }: Definition): Definition[] {
  return partsOf(place.linker, entity).map((part) => new Definition(part, place));
}

/** The attributes of these names on the nearest class that has any, among this one and its bases. */
export function inheritedAttributes(type: Definition, names: Names): Call[] {
  for (const holder of type.lineage.filter(({ kind }) => kind === 'class')) {
    const found = partsOfClass(holder).flatMap((part) => part.annotations.filter(({ name }) => isAmong(name, names)));
    if (found.length > 0) return found;
  }
  return [];
}

export function isPublicMethod({ kind, entity }: Definition): boolean {
  return kind === 'method' && entity.has(CSharpFlag.Public) && !entity.has(Flag.Static | Flag.Constructor);
}

/** The calls of these names anywhere in a file. Any edit of that file relinks the asker. */
export function callsInFile({ entity: { unit }, place: { linker, rulebook } }: Definition, names: Names): Site[] {
  const body = Body.of(linker, unit);
  const calls = body.references.flatMap(({ kind }, index) =>
    kind === 'call' ? new Site(index, placeIn(linker, rulebook, unit, body)) : [],
  );
  return calls.filter(({ name }) => isAmong(name, names));
}

/** The class that a call names, as its type argument or with `typeof`. */
export function classNamedBy(call: Call): Definition | undefined {
  return call.typeArgs.length > 0 ? call.typeArgs[0]?.definition : call.arg(0).type;
}

/** What a lambda gives: `Name` for `x => x.Name`. */
export function resultOfLambda(lambda: Term): Term {
  return lambda.part(lambda.trail.find(({ expr }) => expr.op === 'lambda')?.expr.operands[0]);
}
