import { wideHash } from '../../base/hash.ts';
import { Node, Relationship, type Properties, type PropertyValue } from '../../cypher/values.ts';
import type { SymbolKind } from '../facts/declaration.ts';
import type { CodeSymbol, Edge } from '../store/graph-types.ts';

export const FILE_PROPERTIES = ['key', 'name', 'path', 'file', 'language', 'role', 'lines'] as const;
export const SYMBOL_PROPERTIES = [
  'key',
  'name',
  'qualifiedName',
  'kind',
  'file',
  'startLine',
  'endLine',
  'language',
  'exported',
  'role',
] as const;

export function labelOfKind(kind: SymbolKind): string {
  return kind.charAt(0).toUpperCase() + kind.slice(1);
}

export class SymbolNode extends Node {
  readonly symbol: CodeSymbol;

  constructor(id: number, symbol: CodeSymbol) {
    super(id);
    this.symbol = symbol;
  }

  labels(): readonly string[] {
    const { kind } = this.symbol;
    return kind === 'file' ? ['File'] : ['Symbol', labelOfKind(kind)];
  }

  properties(): Properties {
    const { symbol } = this;
    const values = { ...symbol, path: symbol.file, lines: symbol.endLine };
    const keys = symbol.kind === 'file' ? FILE_PROPERTIES : SYMBOL_PROPERTIES;
    return new Map<string, PropertyValue>(
      keys.map((key) => [key, typeof values[key] === 'number' ? BigInt(values[key]) : values[key]]),
    );
  }
}

/** All the edges of one kind from one symbol to another, so that a path is found once and not for each call site. */
export class SymbolLink extends Relationship {
  readonly #edges: readonly Edge[];

  constructor(start: Node, end: Node, edges: readonly Edge[]) {
    const { kind } = edges[0]!;
    super(wideHash(`${start.id} ${kind} ${end.id}`), kind.toUpperCase(), start, end);
    this.#edges = edges;
  }

  properties(): Properties {
    const lines = this.#edges.map(({ line }) => BigInt(line));
    const properties = new Map<string, PropertyValue>().set('line', lines[0]!).set('lines', lines);
    const { reason } = this.#edges[0]!;
    if (reason !== undefined) properties.set('reason', reason);
    return this.#edges.every(({ inferred }) => inferred) ? properties.set('inferred', true) : properties;
  }
}
