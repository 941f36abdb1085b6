import type { Expr, Space } from '../facts/expr.ts';
import type { BuiltinTable } from './builtins.ts';
import type { CallSite, Callee } from './callees.ts';
import type { FileLinking } from './file-linking.ts';
import type { Linker } from './linker.ts';
import type { Entity, Unit } from './unit.ts';
import type { Value } from './value.ts';

/** A name that is being looked up, and where. */
export interface NameUse {
  readonly name: string;
  readonly space: Space;
  /** The declaration in which the name stands. */
  readonly scope: Entity;
}

/**
 * What differs between languages. Everything has a default, or is skipped if absent.
 *
 * Rules learn about the project only through the `Linker`, which records each question so that the file is linked again
 * when the answer changes. So they keep no state of their own (see `cached`), and never compare the positions of
 * declarations that have different names, unless they got them from `childrenOf`.
 */
export interface LinkRules {
  builtins: BuiltinTable;

  /** Evaluates a `module` expression: to a file's `symbols`, a namespace, or `external`. */
  module?(linker: Linker, specifier: string, from: Unit): Value;
  /** Evaluates a `name` expression. The default looks in the enclosing declarations, then among the built-ins. */
  name?(linker: Linker, use: NameUse): Value;
  /** Evaluates a `special` expression. */
  special?(linker: Linker, expr: Expr, unit: Unit): Value;

  /**
   * The type that by the language's habits is named as the one implementation of an interface. It makes no edge, but
   * tells where a wrapper's body is.
   */
  usualImplementations?(linker: Linker, contract: Entity): readonly Entity[];

  /** What holds the value of a name that evaluates to no declaration, such as the `alias` of an export without a name. */
  holderOf?(linker: Linker, expr: Expr, unit: Unit): Entity | undefined;

  /** A member of a file or of a `namespace` declaration of this language. The default is what it declares. */
  moduleMember?(linker: Linker, module: Entity, use: NameUse): Value | undefined;
  /** A member of a namespace value. */
  namespaceMember?(linker: Linker, namespace: string, use: NameUse): Value | undefined;
  /** A member that `receiver` doesn't declare or inherit, such as an extension function. */
  missingMember?(linker: Linker, receiver: Value, use: NameUse): Value | undefined;
  /** Whether a declaration answers a name used in that way. By default all do. */
  fits?(entity: Entity, space: Space): boolean;

  /** The declarations that hold a type's members. The default is the type, then its `extensions`. */
  partsOf?(linker: Linker, type: Entity): readonly Entity[];
  /** The order in which supertypes are searched. `depth-first` is the default. */
  linearisation?: 'depth-first' | 'breadth-first' | 'c3';
  /** The names that a type's constructors have. */
  constructorNames?(type: Entity): readonly string[];

  /** Whether a method's overloads in the supertypes stay visible, and calls choose among them by type. */
  overloads?: boolean;
  /** Whether `callees` ranks the project's overloads itself, so that it need only be given the first. */
  ranksOverloads?: boolean;
  /** Whether `Type.method(receiver, …)` passes the receiver as the first argument. */
  explicitReceiver?: boolean;
  /** For each argument, the position of the parameter that takes it, or -1. The default goes by keyword or else order. */
  matchArguments?(callee: Entity, args: readonly Expr[]): number[] | undefined;
  /** The cost of passing `argument` for `parameter`: 0 if exact, `Infinity` if impossible, undefined for the default. */
  conversionCost?(linker: Linker, argument: Value, parameter: Value): number | undefined;
  /** Has the last word on what a call goes to. */
  callees?(linker: Linker, found: readonly Callee[], site: CallSite): readonly Callee[];
  /** The definitions of a `Forward` declaration, as seen from a file. The default is its namesake beside it. */
  definitionsOf?(linker: Linker, forward: Entity, from: Unit): readonly Entity[];

  /** The methods that `method` overrides or implements. The default is its nearest namesake in each supertype. */
  overridden?(linker: Linker, method: Entity): readonly Entity[];
  /** Whether calling this method runs the function that its receiver holds, as `Runnable.run` does. */
  invokesReceiver?(linker: Linker, method: Entity): boolean;
  /** Adds the run-time hops that only this language has, once the file's calls are bound. */
  linkHops?(file: FileLinking): void;
  /** What a call through a field is known as. The default is `callback`. */
  fieldCallReason?: string;
}

/** What libraries do that no declaration of the project shows. The models of frameworks supply it. */
export interface Conventions {
  resultOfCall(linker: Linker, site: CallSite): Value | undefined;
  missingMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined;
}
