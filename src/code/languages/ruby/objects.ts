/** What `self` and the constants stand for at a place, and how their methods are called. */
import {
  builtin,
  call,
  declared,
  type Expr,
  intersection,
  member,
  name,
  named,
  self,
  Space,
  special,
  TRAILING,
  UNKNOWN,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import type { Place } from '../frame/place.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { Special } from './conventions.ts';

/** What a `Place` in a Ruby file keeps track of. */
export interface Ruby {
  /** The file's instance and class variables, by their holder and name. */
  readonly fields: Map<string, number>;
  readonly heredocs: ReadonlyMap<SyntaxNode, SyntaxNode>;
  /** In a template, the value of each statement by its offset. */
  readonly statements: Map<number, Expr> | undefined;
  /** What `self` is. A block in a class's body is run on the class or on an instance, as its library pleases. */
  readonly side: 'main' | 'template' | 'class' | 'instance' | 'either';
  /** Whether `def` defines singleton methods, as in `class << self`. */
  readonly definesSingletons?: boolean;
  /** In a method, which is then the owner, it collects the arguments of each `yield`. */
  readonly method?: { yields: Expr[][] } | undefined;
  readonly isInBlock?: boolean;
}

export const STRING: Expr = builtin('String');
/** The last argument of a call that has no block. */
export const NO_BLOCK: Expr = named(TRAILING, UNKNOWN);

export const objectOf = (constant: Expr): Expr => written(special(Special.Object, [constant]), constant);
export const instanceOf = (type: Expr): Expr => special(Special.InstanceOf, [type]);
export const methodOf = (receiver: Expr, method: string): Expr => member(receiver, method, Space.Call);
export const plainCall = (callee: Expr, args: readonly Expr[] = []): Expr => call(callee, [...args, NO_BLOCK]);

/** The class or module itself, or an instance of it. */
export const sideOf = (type: number, isSingleton = false): Expr =>
  isSingleton ? objectOf(declared(type)) : self(type);

export function selfOf({ type, state: { side } }: Place<Ruby>): Expr {
  if (side === 'main' || side === 'template') return UNKNOWN;
  return side === 'either' ? intersection([sideOf(type), sideOf(type, true)]) : sideOf(type, side === 'class');
}

/** A method that is named without a receiver. */
export function ownMethod(method: string, place: Place<Ruby>): Expr {
  if (place.state.side === 'template') return methodOf(special(Special.Template), method);
  return place.state.side === 'main' ? name(method, 0, Space.Call) : methodOf(selfOf(place), method);
}

/** Records a call that has no block. */
export function callMethod({ line }: SyntaxNode, place: Place<Ruby>, callee: Expr, args: readonly Expr[] = []): Expr {
  return place.call({ line, endLine: line }, callee, [...args, NO_BLOCK]);
}

/** A bare word is a local if one has been assigned, and otherwise a call. */
export function readWord(node: SyntaxNode, place: Place<Ruby>): Expr {
  return place.scope.lookup(node.text) ?? callMethod(node, place, ownMethod(node.text, place));
}

export function isConstant(node?: SyntaxNode): node is SyntaxNode & { type: 'constant' | 'scope_resolution' } {
  return node?.type === 'constant' || node?.type === 'scope_resolution';
}

/**
 * What `A` or `A::B` names. With `Space.Type` the first part is looked up by nesting alone, as a superclass or a mixin
 * must be, since the ancestors aren't known yet.
 */
export function constantAt(node: SyntaxNode, place: Place<Ruby>, space: Space = Space.Value): Expr {
  if (node.type === 'constant') return name(node.text, place.type, space);
  const [scope, constant] = [node.field('scope'), node.field('name')?.text ?? ''];
  if (!scope) return name(constant, 0, space);
  const holder = isConstant(scope) ? objectOf(constantAt(scope, place, space)) : place.read(scope);
  return member(holder, constant, Space.Type);
}

/** Makes a local of every name in a pattern, so that none is taken for a method. */
export function bindNames(pattern: SyntaxNode, place: Place<Ruby>): void {
  const isShorthand = pattern.type === 'keyword_pattern' && pattern.children.length === 1;
  if (pattern.type === 'identifier' || isShorthand) place.scope.bind((pattern.children[0] ?? pattern).text, UNKNOWN);
  else if (pattern.type !== 'variable_reference_pattern') for (const part of pattern.children) bindNames(part, place);
}
