import { type DeclarationKind, Flag } from '../../facts/declaration.ts';
import { call } from '../../facts/expr.ts';
import type { NewDeclaration } from '../../facts/facts-builder.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Attributes, isUsuallyAbsent } from './attributes.ts';
import { type Context, endLineOf, lineOf } from './context.ts';
import { RustFlag, RustSpace } from './conventions.ts';
import { pathOf, readTokens } from './token-values.ts';

/** These attributes change nothing of what an item does. */
const COMPILER_HINTS = new Set(
  'allow cfg cold deny deprecated doc expect inline must_use repr track_caller warn'.split(' '),
);

export interface Item {
  readonly node: SyntaxNode;
  readonly attributes: Attributes;
}

/** `r#type` is the name `type`. */
export function identifierOf({ text }: SyntaxNode): string {
  return text.startsWith('r#') ? text.slice(2) : text;
}

function annotate(context: Context, target: number, { children: [attribute] }: SyntaxNode): void {
  const path = attribute?.children[0];
  if (!attribute || !path || COMPILER_HINTS.has(path.text)) return;
  const line = lineOf(context, attribute);
  const given = attribute.field('arguments')?.text.slice(1, -1) ?? attribute.field('value')?.text ?? '';
  const site = call(pathOf(context, path.text, RustSpace.Macro), readTokens(context, given, line));
  context.facts.annotate(target, line, site, { endLine: endLineOf(context, attribute) });
}

/** Declares an item in the context's owner. The flags of `details` add to those that its visibility and `cfg` give. */
export function declareItem(
  context: Context,
  { node, attributes }: Item,
  kind: DeclarationKind,
  details: Partial<NewDeclaration> = {},
): number {
  const nameNode = node.field('name');
  let flags = details.flags ?? 0;
  if (node.child('visibility_modifier')) flags |= Flag.Exported;
  // In a macro's definition, `fn $name` has no name yet.
  if (nameNode?.type === 'metavariable') flags |= Flag.Hidden;
  if (attributes.length > 0 && isUsuallyAbsent(attributes)) flags |= RustFlag.Fallback;
  const index = context.facts.declare({
    name: nameNode ? identifierOf(nameNode) : '',
    kind,
    parent: context.owner,
    line: lineOf(context, nameNode ?? node),
    startLine: lineOf(context, attributes[0] ?? node),
    endLine: endLineOf(context, node),
    ...details,
    flags,
  });
  if (details.name === undefined || kind === 'extension')
    for (const attribute of attributes) annotate(context, index, attribute);
  return index;
}
