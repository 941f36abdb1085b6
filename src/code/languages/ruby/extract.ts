import type { Expr } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import type { Extractor } from '../language.ts';
import { Scope } from '../frame/scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { readStatements } from './control-flow.ts';
import { heredocsIn } from './strings.ts';

/** A template passes `statements`, and is given the value of each by its offset. */
export function readProgram(facts: FactsBuilder, root: SyntaxNode, statements?: Map<number, Expr>): void {
  const context: Context = {
    facts,
    fields: new Map(),
    heredocs: heredocsIn(root),
    statements,
    author: 0,
    type: 0,
    self: statements ? 'template' : 'main',
    definesSingletons: false,
    method: undefined,
    isInBlock: false,
    scope: new Scope(),
  };
  readStatements(context, root);
}

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('ruby');
  return (path, text, facts) =>
    readProgram(facts, parser.parse(text), /\.j?builder$/.test(path) ? new Map() : undefined);
}
