import { groupBy } from '../../base/collections.ts';
import type { SymbolKind } from '../facts/declaration.ts';
import type { CodeSymbol } from '../store/graph-types.ts';

/** The symbols that declare one thing. The first stands for it. */
export type DeclaringPlaces = readonly [CodeSymbol, ...CodeSymbol[]];

/** A model and each of its migrations declare the same table, as several files set the same setting. */
const DECLARED_REPEATEDLY: ReadonlySet<SymbolKind> = new Set(['table', 'column', 'setting']);

function identityOf({ id, kind, qualifiedName }: CodeSymbol): string {
  if (!DECLARED_REPEATEDLY.has(kind)) return String(id);
  return `${kind} ${kind === 'setting' ? qualifiedName : qualifiedName.toLowerCase()}`;
}

/** Gathers the definitions that are places of one thing, and keeps their order. */
export function groupPlaces(definitions: readonly CodeSymbol[]): DeclaringPlaces[] {
  return [...groupBy(definitions, identityOf).values()].map(([first, ...others]) => [first!, ...others]);
}
