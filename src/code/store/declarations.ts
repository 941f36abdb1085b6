import type { Declaration } from '../facts/declaration.ts';
import type { IndexedFile } from './catalog.ts';
import type { CodeGraph } from './code-graph.ts';
import { symbolId } from './schema.ts';
import { readSurface } from './stored-surfaces.ts';

export interface Declared {
  declaration: Declaration;
  /** Whether it lies in an extension that adds a supertype. */
  isConformance: boolean;
}

/** What a file declares, by the ids of its symbols. */
export function declarationsById(graph: CodeGraph, file: IndexedFile): Map<number, Declared> {
  const { declarations = [], slots } = readSurface(graph.database, file) ?? {};
  return new Map(
    declarations.map((declaration, index) => {
      const { kind, bases } = declarations[declaration.parent]!;
      const isConformance = kind === 'extension' && bases.length > 0;
      return [symbolId(file.id, slots?.[index] ?? index), { declaration, isConformance }];
    }),
  );
}
