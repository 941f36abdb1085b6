import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

function annotationNames(declaration: SyntaxNode | undefined): string[] {
  return (declaration?.child('modifiers')?.children ?? []).map(
    (node) => node.field('name')?.text.split('.').at(-1) ?? '',
  );
}

/** Whether Lombok writes accessors for a field, because of its own annotations or its class's. */
export function hasLombokAccessors(field: SyntaxNode): boolean {
  const names = [...annotationNames(field), ...annotationNames(field.parent?.parent)];
  return names.some((name) => ['Getter', 'Setter', 'Data', 'Value'].includes(name));
}
