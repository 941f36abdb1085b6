/** Ways to read what scripts write, which several models share. */
import { instanceOf } from '../../../../linker/evaluate.ts';
import { builtinNamed } from '../../../../linker/names.ts';
import type { Value } from '../../../../linker/value.ts';
import type { Place } from '../../../reading/place.ts';
import { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { resultsOf } from '../web/functions.ts';

/** What a function gives, whether it is a lambda or is declared. Any other value stands for itself. */
export function returnedBy(term: Term): Term[] {
  const results = resultsOf(term);
  return results.length > 0 ? results : [term];
}

/** The entries of an object, or of one that a function gives. */
export function entriesOf(term: Term): Map<string, Term> {
  return new Map(returnedBy(term).flatMap(({ fields }) => [...fields]));
}

/** Where a value's chain of calls starts, if that is in the body which is being read. */
export function siteOf(term: Term): Site | undefined {
  const first = term.chain.at(-1);
  return first && Site.of(first);
}

/** `Promise<T>`, `Array<T>` and the like. */
export function containerOf(type: string, item: Value, { linker, unit }: Place): Value {
  return instanceOf(linker, builtinNamed(linker, unit, type), [item]);
}

/** The annotation of the constructor's parameter that a field is made from, in the file that is being read. */
export function injectionOf({ variables: [field], place }: Term, annotation: string): Site | undefined {
  const constructor = field?.owner?.ownMembers('constructor')[0]?.entity;
  if (!constructor || constructor.unit !== place.body?.unit) return undefined;
  const sites = place.body.callsOf(constructor.index, 'annotation').map((index) => new Site(index, place));
  return sites.find(({ name, parameter }) => name === annotation && parameter === field!.name);
}

/** The texts that a value is or lists, and the keys of the objects that it is or lists. */
export function keysOf(term: Term | undefined): string[] {
  return term ? [...term.exacts, ...term.itemsOrSelf.flatMap(({ fields }) => [...fields.keys()])] : [];
}
