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
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { written } from '../../facts/forms.ts';
import type { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { Special } from './markers.ts';

export interface MethodBody {
  readonly index: number;
  readonly name: string;
  readonly isSingleton: boolean;
  readonly returns: Expr[];
  /** The arguments of each `yield`. */
  readonly yields: Expr[][];
}

/** Where a piece of code stands. */
export interface Context {
  readonly facts: FactsBuilder;
  /** The file's instance and class variables, by their holder and name. */
  readonly fields: Map<string, number>;
  readonly heredocs: ReadonlyMap<SyntaxNode, SyntaxNode>;
  /** In a template, the value of each statement by its offset. */
  readonly statements: Map<number, Expr> | undefined;
  /** The declaration that references count for. */
  readonly author: number;
  /** The innermost class or module, or 0. */
  readonly type: number;
  /** What `self` is. A block in a class's body is run on the class or on an instance, as its library pleases. */
  readonly self: 'main' | 'template' | 'class' | 'instance' | 'either';
  /** Whether `def` defines singleton methods, as in `class << self`. */
  readonly definesSingletons: boolean;
  readonly method: MethodBody | undefined;
  readonly isInBlock: boolean;
  readonly scope: Scope;
}

export const STRING: Expr = builtin('String');

export const objectOf = (constant: Expr): Expr => written(special(Special.Object, [constant]), constant);

export const instanceOf = (type: Expr): Expr => special(Special.InstanceOf, [type]);

export const methodOf = (receiver: Expr, method: string): Expr => member(receiver, method, Space.Call);

/** The last argument of a call that has no block. */
export const NO_BLOCK: Expr = named(TRAILING, UNKNOWN);

export const plainCall = (callee: Expr, args: readonly Expr[] = []): Expr => call(callee, [...args, NO_BLOCK]);

/** The class or module itself, or an instance of it. */
export function sideOf(type: number, isSingleton: boolean): Expr {
  return isSingleton ? objectOf(declared(type)) : self(type);
}

export function selfOf(context: Context): Expr {
  if (context.self === 'main' || context.self === 'template') return UNKNOWN;
  const { type } = context;
  return context.self === 'either'
    ? intersection([sideOf(type, false), sideOf(type, true)])
    : sideOf(type, context.self === 'class');
}

/** A method that is named without a receiver. */
export function ownMethod(context: Context, method: string): Expr {
  if (context.self === 'template') return methodOf(special(Special.Template), method);
  return context.self === 'main' ? name(method, 0, Space.Call) : methodOf(selfOf(context), method);
}
