import { compareText } from '../../base/collections.ts';
import type { SymbolKind } from '../facts/declaration.ts';
import type { Role } from '../files/role.ts';

export interface CodeSymbol {
  /** Valid only within one state of one index. Never print it or order by it. */
  id: number;
  /** `path#Qualified.name`, with a signature for an overload and an ordinal for a duplicate; a file's is its path. */
  key: string;
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  file: string;
  /** The line of its name. */
  line: number;
  startLine: number;
  endLine: number;
  exported: boolean;
  language: string;
  role: Role;
  /** The id of the symbol that contains it. A file has none. */
  parent: number | undefined;
}

export const EDGE_KINDS = [
  'calls',
  'instantiates',
  'dispatches',
  'imports',
  'extends',
  'implements',
  'references',
  'contains',
  'reads',
  'writes',
] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** The edges along which control passes, down to the data that it touches. */
export const FLOW_KINDS: readonly EdgeKind[] = ['calls', 'instantiates', 'dispatches', 'reads', 'writes'];

export interface Edge {
  kind: EdgeKind;
  from: CodeSymbol;
  to: CodeSymbol;
  /** In the file of `from`. */
  line: number;
  /** Why a `dispatches` edge exists. */
  reason?: string;
  /** It rests on a name or a literal alone. */
  inferred?: true;
}

/** What is said of an edge in print, unless it is a plain call. */
export function labelOf({ kind, reason, inferred }: Pick<Edge, 'kind' | 'reason' | 'inferred'>): string | undefined {
  const what = kind === 'reads' || kind === 'writes' ? kind : reason;
  return inferred ? [what, 'inferred'].filter(Boolean).join(', ') : what;
}

/** A call of a method of some name, on a receiver that couldn't be typed. */
export interface PossibleCall {
  from: CodeSymbol;
  line: number;
}

/** By place, then by key: the same in every index of the same files. */
export function compareSymbols(a: CodeSymbol, b: CodeSymbol): number {
  return compareText(a.file, b.file) || a.startLine - b.startLine || b.endLine - a.endLine || compareText(a.key, b.key);
}

export function compareEdges(a: Edge, b: Edge): number {
  return (
    compareText(a.from.file, b.from.file) ||
    a.line - b.line ||
    compareText(a.kind, b.kind) ||
    compareText(a.from.key, b.from.key) ||
    compareText(a.to.key, b.to.key) ||
    Number(a.inferred ?? false) - Number(b.inferred ?? false) ||
    compareText(a.reason ?? '', b.reason ?? '')
  );
}
