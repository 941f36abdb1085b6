import type { Expr } from '../../facts/expr.ts';
import { Place, type Source, type Syntax } from '../frame/place.ts';
import { children } from '../frame/statements.ts';
import { byType, extractorFor } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { ASSIGNMENTS, assignTo } from './assignments.ts';
import { CALLS } from './calls.ts';
import { CONTROL_FLOW, readStatements } from './control-flow.ts';
import { DECLARATIONS } from './declarations.ts';
import { heredocsIn, LITERALS } from './literals.ts';
import type { Ruby } from './objects.ts';

const SYNTAX: Syntax<Ruby> = {
  node: byType([ASSIGNMENTS, CALLS, CONTROL_FLOW, DECLARATIONS, LITERALS], children),
  pattern: assignTo,
};

/** A template passes `statements`, and is given the value of each by its offset. */
export function readProgram(source: Source, root: SyntaxNode, statements?: Map<number, Expr>): void {
  const side = statements ? 'template' : 'main';
  readStatements(root, Place.top(SYNTAX, source, { fields: new Map(), heredocs: heredocsIn(root), statements, side }));
}

export const loadExtractor = extractorFor('ruby', (source, parser) =>
  readProgram(source, parser.parse(source.text), /\.j?builder$/.test(source.path) ? new Map() : undefined),
);
