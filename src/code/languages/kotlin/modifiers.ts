import { Flag } from '../../facts/declaration.ts';
import type { Place } from '../frame/place.ts';
import { JvmFlag } from '../jvm/conventions.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Kotlin } from './names.ts';

/** The grammar leaves a function's parameter beside its modifiers. */
function modifiersOf(node: SyntaxNode): readonly SyntaxNode[] {
  if (!node.parent) return node.childrenOfType('file_annotation');
  const list = node.type === 'parameter' ? node.sibling(-1) : node.child('modifiers');
  return list?.type.endsWith('modifiers') ? list.children : [];
}

export const hasModifier = (node: SyntaxNode, modifier: string): boolean =>
  modifiersOf(node).some(({ text }) => text === modifier);

export function visibilityOf(node: SyntaxNode, { owner, type }: Place<Kotlin>): number {
  if (owner !== type || hasModifier(node, 'private')) return Flag.Private;
  return hasModifier(node, 'internal') ? 0 : Flag.Exported;
}

/** Of a declaration, a parameter or a whole file. Each is a type, or the invocation of its constructor. */
export function annotationsOf(node: SyntaxNode): SyntaxNode[] {
  return modifiersOf(node).flatMap(({ type, children }) => (type.endsWith('annotation') ? children : []));
}

/** The arguments of one of the annotations that the compiler itself reads. */
function argumentsOf(name: string, node: SyntaxNode): readonly SyntaxNode[] {
  const written = annotationsOf(node).find((each) => each.child('user_type')?.children.at(-1)?.text === name);
  return written?.child('value_arguments')?.children ?? [];
}

export function withdrawalOf(node: SyntaxNode): number {
  return argumentsOf('Deprecated', node).some(({ text }) => /^level\b.*HIDDEN$/s.test(text)) ? JvmFlag.Withdrawn : 0;
}

export function jvmNameOf(node: SyntaxNode): string | undefined {
  return argumentsOf('JvmName', node)[0]?.children.at(-1)?.text.replaceAll('"', '');
}
