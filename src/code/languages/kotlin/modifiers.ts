import { Flag } from '../../facts/declaration.ts';
import { declared } from '../../facts/expr.ts';
import { JvmFlag, jvmNameMarker } from '../jvm/vocabulary.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { callWith } from '../frame/lambdas.ts';
import { readArguments } from './calls.ts';
import type { Place } from './place.ts';
import { typeNamed } from './types.ts';

/** An annotation as it is spelled, for those that the compiler itself reads. */
interface Annotation {
  /** Without its package. */
  name: string;
  /** The items given for an element: a string's content, or else the source text. Those without a name are `value`. */
  valuesOf(element: string): string[];
}

export function hasModifier(node: SyntaxNode, modifier: string): boolean {
  return (
    node.child('modifiers')?.children.some((child) => child.type !== 'annotation' && child.text === modifier) ?? false
  );
}

export function visibilityOf(node: SyntaxNode, { owner, type }: Place): number {
  if (owner !== type || hasModifier(node, 'private')) return Flag.Private;
  return hasModifier(node, 'internal') ? 0 : Flag.Exported;
}

export function withdrawalOf(node: SyntaxNode): number {
  const [level] =
    annotationsOf(node)
      .find(({ name }) => name === 'Deprecated')
      ?.valuesOf('level') ?? [];
  return level?.endsWith('HIDDEN') ? JvmFlag.Withdrawn : 0;
}

/** The annotations among these modifiers belong to `place.owner`, or to one of its parameters. */
export function recordAnnotations(modifiers: SyntaxNode | undefined, place: Place, parameter = ''): void {
  const { facts, owner } = place;
  for (const node of modifiers?.childrenOfType('annotation').flatMap(({ children }) => children) ?? []) {
    const typeNode = node.type === 'user_type' ? node : node.child('user_type');
    if (!typeNode) continue;
    const type = typeNamed(typeNode, place);
    facts.use(owner, typeNode.line, type);
    facts.annotate(owner, node.line, callWith(type, readArguments(node, place)), { endLine: node.endLine, parameter });
  }
}

/** The package in which a declaration is published, if it is. */
export function namespaceOf(flags: number, { owner, file }: Place): string | undefined {
  return owner === 0 && !(flags & Flag.Private) ? file.packageName : undefined;
}

function itemsOf(value: SyntaxNode | undefined): string[] {
  if (!value) return [];
  if (value.type === 'collection_literal') return value.children.flatMap(itemsOf);
  return [value.type === 'string_literal' ? value.text.slice(1, -1) : value.text];
}

function valuesOf(invocation: SyntaxNode | undefined, element: string): string[] {
  return (invocation?.child('value_arguments')?.children ?? []).flatMap((argument) => {
    const keyword = argument.has('=') ? argument.children[0]?.text : 'value';
    return keyword === element ? itemsOf(argument.children.at(-1)) : [];
  });
}

/** The annotations of a declaration, or of a whole file. */
export function annotationsOf(node: SyntaxNode | undefined): Annotation[] {
  const nodes = node?.child('modifiers')?.childrenOfType('annotation') ?? node?.childrenOfType('file_annotation') ?? [];
  return nodes.map((annotation) => {
    const invocation = annotation.child('constructor_invocation');
    return {
      name: (invocation ?? annotation).child('user_type')?.children.at(-1)?.text ?? '',
      valuesOf: (element) => valuesOf(invocation, element),
    };
  });
}

export function jvmNameIn(annotations: readonly Annotation[]): string | undefined {
  const renaming = annotations.find(({ name }) => name === 'JvmName');
  return renaming && (renaming.valuesOf('value')[0] ?? renaming.valuesOf('name')[0]);
}

/** Lets Java find a function or a property by the name that `@JvmName` gives it. */
export function declareJvmName(node: SyntaxNode, index: number, { facts }: Place): void {
  const jvmName = jvmNameIn(annotationsOf(node));
  if (jvmName === undefined) return;
  const { parent, startLine, endLine } = facts.at(index);
  facts.at(index).flags |= JvmFlag.Renamed;
  facts.declare({ name: jvmNameMarker(jvmName), kind: 'alias', parent, startLine, endLine, type: declared(index) });
}
