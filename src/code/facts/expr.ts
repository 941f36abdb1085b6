/**
 * Expressions: what is left of source code once an extractor has resolved lexical scope.
 *
 * Types and values share one notation, in which a type stands for "some value of that type". A local variable is
 * replaced by its declared type or its initialiser, so expressions share operands freely, but never form a cycle.
 */
import { prepended } from '../../base/collections.ts';

export const OPS = [
  'unknown',
  'declared',
  'name',
  'module',
  'member',
  'call',
  'new',
  'instance',
  'specialised',
  'builtin',
  'self',
  'super',
  'typeParameter',
  'parameter',
  'expected',
  'parameterOf',
  'element',
  'index',
  'unwrap',
  'tuple',
  'record',
  'named',
  'signature',
  'lambda',
  'union',
  'intersection',
  'special',
  'literal',
  'joined',
] as const;
export type Op = (typeof OPS)[number];

/** Every expression has this one shape, which keeps its encoding small and the evaluator quick. */
export interface Expr {
  readonly op: Op;
  readonly text: string;
  /** The declaration that it concerns, or in whose scope it stands; 0 is the file. */
  readonly at: number;
  /** A position among parameters or items, or a name's `Space`. */
  readonly position: number;
  readonly operands: readonly Expr[];
  /** How it was written, where its type says less: see `forms.ts`. Typing ignores it. */
  readonly form: Expr | undefined;
  /**
   * No part of what it means. The encoder keeps its id here and, if it was decoded, the evaluator its value: a map
   * from expressions would take longer than the rest of their work. Until then it is null in a decoded one.
   */
  note?: number | object | null;
}

/** How a name is used, for languages in which a field, a method and a type may share one. */
export const Space = { Any: 0, Value: 1, Type: 2, Call: 3, Macro: 4 } as const;
export type Space = (typeof Space)[keyof typeof Space];

/** Hidden members through which a type, built-in or not, says how the language's operators treat it. */
export const Protocol = {
  /** What iterating over it yields. */
  Element: '[element]',
  /** What a subscript gives. */
  Index: '[index]',
  /** What `await`, `?` or `*` gives. */
  Unwrap: '[unwrap]',
  /** The value whose members it offers as its own, as a smart pointer does. */
  Deref: '[deref]',
  /** The method that runs when it is called. */
  Call: '[call]',
} as const;

const NONE: readonly Expr[] = [];

export function makeExpr(op: Op, operands = NONE, text = '', at = 0, position = 0, form?: Expr): Expr {
  return { op, text, at, position, operands, form, note: 0 };
}

export const UNKNOWN: Expr = makeExpr('unknown');

/** A declaration of this file. */
export const declared = (index: number): Expr => makeExpr('declared', NONE, '', index);

/** A name that lexical scope doesn't settle. The language's rules look it up, starting at `scope`. */
export const name = (text: string, scope: number, space: Space = Space.Value): Expr =>
  makeExpr('name', NONE, text, scope, space);

/** What an import specifier leads to. */
export const moduleAt = (specifier: string): Expr => makeExpr('module', NONE, specifier);

/** `object.text`. `scope` matters only to languages whose extensions depend on where they are used. */
export const member = (object: Expr, text: string, space: Space = Space.Value, scope = 0): Expr =>
  makeExpr('member', [object], text, scope, space);

/** Calling a class constructs it. A keyword argument is `named`. */
export const call = (callee: Expr, args: readonly Expr[] = NONE): Expr => makeExpr('call', prepended(callee, args));

/** The position of a `computation`. */
export const COMPUTES = 1;

/** A call whose result is just a value, so that nothing is lost if equal ones are taken for the same. */
export const computation = (callee: Expr, args: readonly Expr[] = NONE): Expr =>
  makeExpr('call', prepended(callee, args), '', 0, COMPUTES);

/** Like `call`, but a function is constructed too. */
export const construct = (type: Expr, args: readonly Expr[] = NONE): Expr => makeExpr('new', prepended(type, args));

/** A value of the type that `type` names: `Type<Args>`. */
export const instance = (type: Expr, typeArgs: readonly Expr[] = NONE): Expr =>
  makeExpr('instance', prepended(type, typeArgs));

/** A function or class with explicit type arguments, before it is called: `parse<Args>`. */
export const specialised = (target: Expr, typeArgs: readonly Expr[]): Expr =>
  typeArgs.length === 0 ? target : makeExpr('specialised', [target, ...typeArgs]);

/** A value of a built-in type. The type need not be among the language's `builtins`. */
export const builtin = (type: string, typeArgs: readonly Expr[] = NONE): Expr => makeExpr('builtin', typeArgs, type);

/** `this`, and the type `Self`, inside the type or extension `owner`. */
export const self = (owner: number): Expr => makeExpr('self', NONE, '', owner);

/** `super` inside `owner`. Calling it calls the base's constructor. */
export const superOf = (owner: number): Expr => makeExpr('super', NONE, '', owner);

export const typeParameter = (owner: number, position: number): Expr =>
  makeExpr('typeParameter', NONE, '', owner, position);

/** A parameter of a declared function. It has its declared type, and calling it reaches the callbacks passed in. */
export const parameter = (owner: number, position: number): Expr => makeExpr('parameter', NONE, '', owner, position);

/** The type that a call expects of one argument. So as to form no cycle, `site` has `UNKNOWN` for that argument. */
export const expected = (site: Expr, argument: number): Expr => makeExpr('expected', [site], '', 0, argument);

/** The type of a callable's parameter. With `expected`, this types the parameters of a lambda. */
export const parameterOf = (callable: Expr, position: number): Expr =>
  makeExpr('parameterOf', [callable], '', 0, position);

export const element = (iterable: Expr): Expr => makeExpr('element', [iterable]);

/** A subscript with an unknown key or, given a `position`, one item of a destructured sequence. */
export const index = (container: Expr, position = -1): Expr => makeExpr('index', [container], '', 0, position + 1);

/** `await`, `?` or a dereference. What has nothing to unwrap stays as it is. */
export const unwrap = (wrapper: Expr): Expr => makeExpr('unwrap', [wrapper]);

export const tuple = (items: readonly Expr[]): Expr => makeExpr('tuple', items);

/** An object literal or an anonymous object type. Its fields are `named`; a `Protocol` name may be among them. */
export const record = (fields: readonly Expr[]): Expr => makeExpr('record', fields);

export const named = (text: string, value: Expr): Expr => makeExpr('named', [value], text);

/** The keyword of a lambda that follows a call's parentheses, and so goes to its last parameter. */
export const TRAILING = '[trailing]';

/** A function type. */
export const signature = (parameters: readonly Expr[], returns: Expr): Expr =>
  makeExpr('signature', [returns, ...parameters]);

/** An anonymous function, whose body made the file's references from `firstReference` up to `endReference`. */
export const lambda = (
  parameters: readonly Expr[],
  returns: Expr,
  firstReference: number,
  endReference: number,
): Expr => makeExpr('lambda', [returns, ...parameters], '', firstReference, endReference);

function combine(op: Op, parts: readonly Expr[]): Expr {
  const known = [...new Set(parts)].filter((part) => part !== UNKNOWN);
  return known.length > 1 ? makeExpr(op, known) : (known[0] ?? UNKNOWN);
}

/** Any one of these: a member is looked up in each. */
export const union = (options: readonly Expr[]): Expr => combine('union', options);

/** All of these at once: a member comes from the first that has it. */
export const intersection = (parts: readonly Expr[]): Expr => combine('intersection', parts);

/** Something that only one language has. Its rules evaluate it. */
export const special = (text: string, operands: readonly Expr[] = NONE, scope = 0): Expr =>
  makeExpr('special', operands, text, scope);
