import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

/** Counted once for each body, since a generated class may have thousands of methods. */
const countsByBody = new WeakMap<SyntaxNode, Map<string | undefined, number>>();

/** Whether another declaration beside `node` has the same name. `nameOf` must be the same for all of one body. */
export function hasNamesake(node: SyntaxNode, nameOf: (sibling: SyntaxNode) => string | undefined): boolean {
  const body = node.parent ?? node;
  let counts = countsByBody.get(body);
  if (!counts) {
    countsByBody.set(body, (counts = new Map()));
    for (const name of body.children.map(nameOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return (counts.get(nameOf(node)) ?? 0) > 1;
}

/** A type as it is written, with only the spaces that separate words, so that formatting never changes a key. */
export function compactType(node: SyntaxNode | undefined): string {
  return node?.text.replaceAll(/\s+/g, ' ').replaceAll(/ (?!\w)|(?<!\w) /g, '') ?? '';
}
