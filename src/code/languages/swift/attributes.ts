/** Attributes, property wrappers among them. */
import { call, type Expr, member, name, named, Space, UNKNOWN } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { read } from './expressions.ts';
import { identifier } from './types.ts';

/** The compiler's own attributes, whose arguments are no expressions, start in lower case. */
const CUSTOM_ATTRIBUTE = /^[A-Z]/;

function argumentsOf(context: Context, parts: readonly SyntaxNode[]): Expr[] {
  return parts.flatMap((part, i) => {
    if (parts[i + 1]?.tokenBefore === ':') return [];
    const value = read(context, part);
    return part.tokenBefore === ':' ? named(identifier(parts[i - 1]), value) : value;
  });
}

/** Annotates `context.owner` with the attributes among a declaration's modifiers. */
export function readAttributes(context: Context, node: SyntaxNode): void {
  const { facts, owner } = context;
  const outside = facts.at(owner).parent;
  for (const { children, line, endLine } of node.child('modifiers')?.childrenOfType('attribute') ?? []) {
    const [type, ...rest] = children;
    const [first, ...path] = type?.childrenOfType('type_identifier').map(identifier) ?? [];
    if (first === undefined) continue;
    const callee = path.reduce((object, key) => member(object, key, Space.Type), name(first, outside, Space.Type));
    const isCustom = CUSTOM_ATTRIBUTE.test(first);
    if (isCustom) facts.use(owner, line, callee);
    facts.annotate(owner, line, call(callee, isCustom ? argumentsOf(context, rest) : []), { endLine });
  }
}

/** A property with neither a type nor a value takes its type from its wrapper, and so from a metatype given to that. */
export function wrappedType({ facts, owner }: Context): Expr {
  const wrapper = facts.at(owner).annotations.find(({ operands }) => operands.length > 1);
  const argument = wrapper?.operands[1];
  if (argument?.op === 'instance') return argument;
  // Only a model of the wrapper can tell where a key path starts.
  return argument?.op === 'member' && argument.operands[0]!.op === 'parameterOf' ? wrapper! : UNKNOWN;
}
