/** Attributes, property wrappers among them. */
import { call, type Expr, member, name, named, Space, UNKNOWN } from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { identifier, labelBefore, type Swift } from './types.ts';

/** The compiler's own attributes, whose arguments are no expressions, start in lower case. */
const CUSTOM_ATTRIBUTE = /^[A-Z]/;

/** Annotates `place.owner` with the attributes among a declaration's modifiers. */
export function readAttributes(node: SyntaxNode, place: Place<Swift>): void {
  for (const attribute of node.child('modifiers')?.childrenOfType('attribute') ?? []) {
    const [type, ...parts] = attribute.children;
    const [first, ...path] = type?.childrenOfType('type_identifier').map(identifier) ?? [];
    if (first === undefined) continue;
    const root = name(first, place.declaration.parent, Space.Type);
    const callee = path.reduce((object, key) => member(object, key, Space.Type), root);
    const isCustom = CUSTOM_ATTRIBUTE.test(first);
    const args = parts
      .filter((_, i) => isCustom && parts[i + 1]?.tokenBefore !== ':')
      .map((part) => (part.tokenBefore === ':' ? named(labelBefore(part)!, place.read(part)) : place.read(part)));
    if (isCustom) place.use(attribute, callee);
    place.facts.annotate(place.owner, attribute.line, call(callee, args), { endLine: attribute.endLine });
  }
}

/** A property with neither a type nor a value takes its type from its wrapper, and so from a metatype given to that. */
export function wrappedType({ declaration }: Place<Swift>): Expr {
  const wrapper = declaration.annotations.find(({ operands }) => operands.length > 1);
  const argument = wrapper?.operands[1];
  if (argument?.op === 'instance') return argument;
  // Only a model of the wrapper can tell where a key path starts.
  return argument?.op === 'member' && argument.operands[0]!.op === 'parameterOf' ? wrapper! : UNKNOWN;
}
