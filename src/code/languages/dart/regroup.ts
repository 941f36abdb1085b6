/**
 * The grammar leaves side by side what belongs together. This nests it, in nodes of five more types: `postfix` and
 * `cascade` (an operand and what follows it), `type`, and the members `function` and `variables` with their annotations.
 */
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

const POSTFIX = /^(?:selector|(?:un)?conditional_assignable_selector)$/;
const HOLDS_MEMBERS = /^(?:program|(?:class|extension|enum)_body)$/;
const STARTS_MEMBER = /^(?:annotation|type|\w+_type|\w+_builtin|\w+_signature)$/;
const ENDS_MEMBER = /^(?:function_body|declaration|\w+_signature|\w+_(?:declaration|identifier)_list)$/;

/** The node that has a member's modifiers and its parts. */
export const headOf = (member: SyntaxNode): SyntaxNode =>
  member.child('method_signature') ?? member.child('declaration') ?? member;
export const signatureOf = (member: SyntaxNode): SyntaxNode | undefined =>
  headOf(member).children.find(({ type }) => type.endsWith('_signature'));

function withOperands(parent: SyntaxNode): SyntaxNode[] {
  const nested: SyntaxNode[] = [];
  for (const node of parent.children) {
    const { type } = node;
    const previous = nested.at(-1);
    const isQualified = type === 'type_identifier' && node.tokenBefore === '.';
    if (previous?.type === 'type' && (isQualified || type === 'type_arguments' || type === 'nullable_type')) {
      nested.push(nested.pop()!.children[0]!.groupedWith('type', [...previous.children.slice(1), node]));
    } else if (previous && (type === 'cascade_section' || type === 'argument_part' || POSTFIX.test(type))) {
      const isOwnArguments = type === 'argument_part' && parent.type !== 'cascade_section';
      nested.push(
        isOwnArguments ? node : nested.pop()!.groupedWith(type === 'cascade_section' ? 'cascade' : 'postfix', [node]),
      );
    } else {
      nested.push(type === 'type_identifier' ? node.groupedWith('type', []) : node);
    }
  }
  return nested;
}

function withMembers(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  const members: SyntaxNode[] = [];
  let run: SyntaxNode[] = [];
  nodes.forEach((node, at) => {
    if (ENDS_MEMBER.test(node.type) && nodes[at + 1]?.type !== 'function_body') {
      const [first, ...later] = [...run, node];
      const isFunction = [first, ...later, ...node.children].some(({ type }) => type.endsWith('_signature'));
      members.push(first.groupedWith(isFunction ? 'function' : 'variables', later));
    } else if (!STARTS_MEMBER.test(node.type)) members.push(node);
    run = STARTS_MEMBER.test(node.type) && members.at(-1)?.end !== node.end ? [...run, node] : [];
  });
  return members;
}

export function regroup(root: SyntaxNode): SyntaxNode {
  for (const waiting = [root]; waiting.length > 0;) {
    const node = waiting.pop()!;
    for (const child of node.children) if (child.children.length > 0) waiting.push(child);
    const nested = withOperands(node);
    node.parts = node.children = HOLDS_MEMBERS.test(node.type) ? withMembers(nested) : nested;
  }
  return root;
}
