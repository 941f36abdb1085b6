/** Calls that make a function out of a function. */
import type { Argument, CallExpression, Expression } from 'oxc-parser';
import { TYPE_KEEPING_WRAPPERS } from '../../../frameworks/layouts/javascript-types.ts';
import { type FunctionNode, isFunctionNode, lastName, withoutCasts } from './nodes.ts';
import type { Walk } from './walk.ts';

/** These give back what they are given, for all that a caller can tell. */
const TRANSPARENT = new Set(['useCallback', 'useEffectEvent', 'memo', 'forwardRef', 'observer']);
const WRAPPING = /^(with[A-Z]|wrap|debounce|throttle|memo|once$|use\w*(Callback|Event|Handler|Fn)$|forwardRef$)/;

export interface FunctionValue {
  node: FunctionNode;
  /** The transparent wrappers around it, the outermost first. */
  wrappers: readonly CallExpression[];
}

const NONE: readonly never[] = [];

/** A function of the project's own may bear such a name and do something else. */
function isTransparent(walk: Walk, callee: Expression): boolean {
  if (!TRANSPARENT.has(lastName(callee) ?? '')) return false;
  const root = callee.type === 'MemberExpression' ? callee.object : callee;
  if (root.type !== 'Identifier') return false;
  const binding = walk.scope.findValue(root.name);
  if (!binding) return true;
  let source = binding.declaration ? walk.facts.at(binding.declaration).type : binding.value;
  while (source && (source.op === 'member' || source.op === 'special')) source = source.operands[0];
  return source?.op === 'module' ? !source.text.startsWith('.') : source?.text === 'React';
}

/** Whether the type that is expected of a call is also that of its first argument. */
export function keepsType({ callee }: CallExpression): boolean {
  return callee.type === 'Identifier' && TYPE_KEEPING_WRAPPERS.has(callee.name);
}

/** The function that an initialiser defines, if it is one. */
export function functionValueOf(walk: Walk, initialiser: Expression): FunctionValue | undefined {
  const node = withoutCasts(initialiser);
  if (isFunctionNode(node)) return { node, wrappers: NONE };
  if (node.type !== 'CallExpression' || !isTransparent(walk, node.callee)) return undefined;
  const [first] = node.arguments;
  const inner = first && first.type !== 'SpreadElement' ? functionValueOf(walk, first) : undefined;
  return inner && { node: inner.node, wrappers: [node, ...inner.wrappers] };
}

function wrappedIn(initialiser: Expression): Argument | undefined {
  const node = withoutCasts(initialiser);
  return node.type === 'CallExpression' && WRAPPING.test(lastName(node.callee) ?? '') ? node.arguments[0] : undefined;
}

/** Whether an initialiser is a call such as `debounce(() => …)`, by which a variable defines a function. */
export function wrapsInlineFunction(initialiser: Expression): boolean {
  const wrapped = wrappedIn(initialiser);
  if (!wrapped) return false;
  return isFunctionNode(wrapped) || (wrapped.type === 'CallExpression' && wrapsInlineFunction(wrapped));
}

/** The same, though the function may also be given by its name. */
export function wrapsFunction(initialiser: Expression): boolean {
  return wrapsInlineFunction(initialiser) || wrappedIn(initialiser)?.type === 'Identifier';
}
