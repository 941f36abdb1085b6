import { groupBy } from '../../../base/collections.ts';
import { Flag, isSymbol } from '../../facts/declaration.ts';
import { builtin, declared, type Expr, instance, member, moduleAt, Space } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import type { Place } from '../frame/place.ts';
import { arrayOf, Marker, ROOT_PACKAGES, STRING } from './conventions.ts';

function declareAlias(facts: FactsBuilder, name: string, path: string, line: number): void {
  facts.declare({ name, kind: 'alias', parent: 0, startLine: line, endLine: line, type: moduleAt(path) });
}

export function declarePackage(facts: FactsBuilder, path: string, line: number): void {
  declareAlias(facts, Marker.Package, path, line);
  const root = { name: path.split('.', 1)[0]!, kind: 'namespace', namespace: ROOT_PACKAGES } as const;
  facts.declare({ ...root, parent: 0, flags: Flag.Hidden, startLine: line, endLine: line });
}

/** `name` is what the file calls it, or `Marker.StarImport` for all that `path` holds. */
export function declareImport(facts: FactsBuilder, path: string, line: number, name = path.split('.').at(-1)!): void {
  if (path === '') return;
  declareAlias(facts, name, path, line);
  facts.import(line, moduleAt(path));
  facts.requires(name === Marker.StarImport ? `${path}.*` : path);
}

export function ownConstructor<State>({ facts, type, self }: Place<State>, object = self): Expr {
  return member(object, facts.at(type).name, Space.Any);
}

/** What the compilers write for every enum. */
export function declareEnumMethods(facts: FactsBuilder, parent: number): void {
  const type = instance(declared(parent));
  const { line } = facts.at(parent);
  const common = { kind: 'method', parent, flags: Flag.Hidden | Flag.Static, startLine: line, endLine: line } as const;
  facts.declare({ ...common, name: 'values', type: arrayOf(type) });
  facts.declare({ ...common, name: 'valueOf', type, parameters: [{ name: 'name', type: STRING, arity: 'required' }] });
  facts.declare({ ...common, name: 'entries', kind: 'field', type: builtin('List', [type]) });
}

/** A key needs a signature only to tell it from an overload's, or from that of a field of the same name. */
export function dropNeedlessSignatures({ declarations }: FactsBuilder): void {
  const signed = declarations.filter(({ signature }) => signature !== '');
  const byName = groupBy(declarations, ({ parent, name }) => `${parent} ${name}`);
  for (const declaration of signed) {
    const namesakes = byName.get(`${declaration.parent} ${declaration.name}`)!;
    const hasNamesake = namesakes.some((other) => other !== declaration && isSymbol(other));
    if (!hasNamesake) declaration.signature = '';
  }
}

/** A parameter's type as a signature spells it: without type arguments, annotations or spaces. */
export function erased(type: string): string {
  return type.replaceAll(/<.*>|@[\w.]+|\s/gs, '');
}
