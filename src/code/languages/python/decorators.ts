import { call, declared } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readCallee } from './calls.ts';
import { noteListener } from './events.ts';
import { dottedPath } from './expressions.ts';
import type { Frame } from './frame.ts';
import { standardNameOf } from './imports.ts';

/** They only add to a property. */
export const ACCESSORS: ReadonlySet<string> = new Set(['setter', 'getter', 'deleter']);

/** The expression of each decorator. `statement` is the definition with its decorators, if it has any. */
export function decoratorsOf(statement: SyntaxNode): SyntaxNode[] {
  if (statement.type !== 'decorated_definition') return [];
  return statement.childrenOfType('decorator').flatMap((decorator) => decorator.children.slice(0, 1));
}

/** `c`, for `a.b.c` and for `a.b.c(…)`. */
export function lastNameOf(node: SyntaxNode): string {
  if (node.type === 'call' || node.type === 'subscript') return lastNameOf(node.children[0]!);
  return (node.type === 'attribute' ? node.children.at(-1)! : node).text;
}

/**
 * A decorator is called with the definition, which is how a registry comes to hold it. The name keeps standing for the
 * definition, since that is what runs in the end.
 */
export function readDecorators(frame: Frame, decorators: readonly SyntaxNode[], definition: number): void {
  const decorated = declared(definition);
  for (const decorator of decorators) {
    if (ACCESSORS.has(lastNameOf(decorator))) continue;
    const isStandard = standardNameOf(frame, decorator) !== undefined;
    const callee = isStandard ? dottedPath(frame, decorator) : readCallee(frame, decorator);
    const site = decorator.type === 'call' && callee.op === 'call' ? callee : call(callee);
    frame.facts.annotate(definition, decorator.line, site, { endLine: decorator.endLine });
    if (isStandard) continue;
    frame.facts.call(definition, decorator.line, call(callee, [decorated]));
    noteListener(frame, decorator, decorated);
  }
}
