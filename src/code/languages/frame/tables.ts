/** How a language lists its handlers, points at the parts of a node, and is started. */
import type { Extractor } from '../language.ts';
import { loadParser, type SyntaxParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Handler, Source } from './place.ts';

/** Handlers by node type. A key may list several types, as in `'true|false'`. */
export type Table<State> = Readonly<Record<string, Handler<State>>>;

/** The handler that passes each node to its entry in one of the tables, or else to `otherwise`. */
export function byType<State>(tables: readonly Table<State>[], otherwise?: Handler<State>): Handler<State> {
  const handlers = new Map<string, Handler<State>>();
  for (const [types, handler] of tables.flatMap((table) => Object.entries(table))) {
    for (const type of types.split('|')) {
      if (handlers.has(type)) throw new Error(`The node type "${type}" has two handlers.`);
      handlers.set(type, handler);
    }
  }
  return (node, place, given) => (handlers.get(node.type) ?? otherwise)?.(node, place, given);
}

/** One part of a node: the name of a field, the position of a child (-1 is the last), or a function that finds it. */
export type Part = string | number | ((node: SyntaxNode) => SyntaxNode | undefined);

/** Several parts of a node: the name of the field that each fills, or a function that finds them. */
export type Parts = string | ((node: SyntaxNode) => readonly SyntaxNode[] | undefined);

export function partOf(node: SyntaxNode, part: Part | undefined): SyntaxNode | undefined {
  if (typeof part === 'string') return node.field(part);
  return typeof part === 'number' ? node.children.at(part) : part?.(node);
}

export function partsOf(node: SyntaxNode, parts: Parts): readonly SyntaxNode[] {
  return typeof parts === 'string' ? node.fields(parts) : (parts(node) ?? []);
}

/** A language's `loadExtractor`. `read` parses the text, and reads its root from `Place.top`. */
export function extractorFor(
  grammar: Parameters<typeof loadParser>[0],
  read: (source: Source, parser: SyntaxParser) => void,
): () => Promise<Extractor> {
  return async () => {
    const parser = await loadParser(grammar);
    return (path, text, facts) => read({ path, text, facts }, parser);
  };
}
