/** An item's attributes, and what they and its visibility add to its declaration. */
import { type Declaration, type DeclarationKind, Flag } from '../../facts/declaration.ts';
import { call } from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Rust, RustFlag, RustSpace } from './conventions.ts';
import { pathOf, readTokens } from './token-values.ts';

/** Every other bare option, such as `test` or `doc`, is set only for a special build. */
const USUAL_OPTIONS = new Set(['unix', 'windows', 'debug_assertions']);
/** These attributes change nothing of what an item does. */
const COMPILER_HINT = /^(?:allow|cfg|cold|deny|deprecated|doc|expect|inline|must_use|repr|track_caller|warn)$/;

/** The grammar puts attributes before their item, and not in it. */
function attributesOf(item: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = [];
  for (let node = item.sibling(-1); node?.type === 'attribute_item'; node = node.sibling(-1))
    attributes.unshift(...node.childrenOfType('attribute'));
  return attributes;
}

export function attributesNamed(item: SyntaxNode, name: string): SyntaxNode[] {
  return attributesOf(item).filter(({ children: [path] }) => path?.text === name);
}

export const hasAttribute = (item: SyntaxNode, name: string): boolean => attributesNamed(item, name).length > 0;

/** Whether each condition in a list holds in a usual build; undefined where the platform or the features decide. */
function conditionsIn(list: SyntaxNode | undefined): (boolean | undefined)[] {
  return (list?.children ?? []).flatMap((node, position, nodes) => {
    if (node.type !== 'identifier') return [];
    const next = nodes[position + 1];
    if (next?.type !== 'token_tree')
      return [next?.tokenBefore === '=' || USUAL_OPTIONS.has(node.text) ? undefined : false];
    const operands = conditionsIn(next);
    if (node.text === 'not') return [operands[0] === undefined ? undefined : !operands[0]];
    const decisive = node.text === 'any';
    if (operands.includes(decisive)) return [decisive];
    return [operands.includes(undefined) ? undefined : !decisive];
  });
}

function annotate(attribute: SyntaxNode, outer: Place<Rust>, target: number): void {
  const { children, line, endLine } = attribute;
  if (!children[0] || COMPILER_HINT.test(children[0].text)) return;
  const given = attribute.field('arguments')?.text.slice(1, -1) ?? attribute.field('value')?.text ?? '';
  const site = call(pathOf(children[0].text, outer, RustSpace.Macro), readTokens(given, outer, line));
  outer.facts.annotate(target, line, site, { endLine });
}

/** Gives the place inside the item. The flags of `details` add to those that its visibility and `cfg` give. */
export function declareItem(
  node: SyntaxNode,
  outer: Place<Rust>,
  kind: DeclarationKind,
  details: Partial<Declaration> = {},
): Place<Rust> {
  const [nameNode, attributes] = [node.field('name'), attributesOf(node)];
  let flags = details.flags ?? 0;
  if (node.child('visibility_modifier')) flags |= Flag.Exported;
  // In a macro's definition, `fn $name` has no name yet.
  if (nameNode?.type === 'metavariable') flags |= Flag.Hidden;
  if (attributesNamed(node, 'cfg').some((cfg) => conditionsIn(cfg.field('arguments')).includes(false)))
    flags |= RustFlag.Fallback;
  const startLine = (attributes[0]?.parent ?? node).line;
  const place = outer.declare(node, nameNode ?? '', kind, { startLine, ...details, flags });
  if (details.name === undefined || kind === 'extension')
    for (const attribute of attributes) annotate(attribute, outer, place.owner);
  // An item sees nothing of the function around it, but a member sees the type parameters of its type.
  return outer.isInType ? place : place.with({ scope: new Scope() });
}
