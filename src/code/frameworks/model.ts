/** A model says what a framework makes of the code that uses it. The engine finds that code and joins the halves. */
import type { DeclarationKind } from '../facts/declaration.ts';
import type { Value } from '../linker/value.ts';
import type { Halves } from './halves.ts';
import type { Call } from './reading/call.ts';
import type { Definition } from './reading/definition.ts';
import type { Site } from './reading/site.ts';
import type { Term } from './reading/term.ts';
import type { Type } from './reading/type.ts';

/** Exact names, or a pattern that is tried once for each name. */
export type Names = readonly string[] | RegExp;

/** An import specifier, which also stands for all below it, or a pattern. */
export type Library = string | RegExp;

interface RuleBase {
  /** Without them, the rule is tried on every name. */
  names?: Names;
}

/** A call, a construction or a notation, by the simple name of what is called. It is also applied through wrappers. */
export interface CallRule extends RuleBase {
  on: 'call';
  /** Also applies where the project itself declares what is called, as with generated clients. */
  includesOwn?: boolean;
  /**
   * A test that no argument of a wrapper can change, for a rule on a name as common as `get`. Without it, each function
   * that passes a parameter to such a call is read again for each of its callers.
   */
  when?(call: Call): boolean;
  run(site: Site, out: Halves): void;
}

/** An annotation, attribute or decorator. The site's `author` is what it annotates. */
export interface AnnotationRule extends RuleBase {
  on: 'annotation';
  run(site: Site, out: Halves): void;
}

/** A declaration, by its own name. The file itself is one, of the kind `file` and named by its path. */
export interface DeclarationRule extends RuleBase {
  on: 'declaration';
  kinds: readonly DeclarationKind[];
  run(definition: Definition, out: Halves): void;
}

/** A type, by the simple name of any of its supertypes. */
export interface SubtypeRule extends RuleBase {
  on: 'subtype';
  run(definition: Definition, supertype: Type, out: Halves): void;
}

/** What a function returns, or the value that a variable is spelled out with, by the name of that `owner`. */
export interface ResultRule extends RuleBase {
  on: 'result';
  run(value: Term, owner: Definition, out: Halves): void;
}

/** A member that is read without a call, by the name of its object: `env` in `process.env.PORT`. */
export interface UseRule extends RuleBase {
  on: 'use';
  run(member: string, object: Term, out: Halves): void;
}

/** The texts that a call may give. */
export interface TextRule extends RuleBase {
  on: 'text';
  run(call: Call): readonly string[] | undefined;
}

/** The type that a call gives. It comes before what the callee declares. */
export interface ValueRule extends RuleBase {
  on: 'value';
  run(call: Call): Value | undefined;
}

/** A member that `object` neither declares nor inherits, by its name. It must check by itself that it applies. */
export interface MemberRule extends RuleBase {
  on: 'member';
  run(object: Type, name: string): Value | undefined;
}

export type Rule =
  | CallRule
  | AnnotationRule
  | DeclarationRule
  | SubtypeRule
  | ResultRule
  | UseRule
  | TextRule
  | ValueRule
  | MemberRule;

export interface Model {
  /**
   * Its rules apply in a file that imports one of these, and to a receiver or a supertype that comes from such a file.
   * A model with neither `libraries` nor `appliesIn` applies everywhere.
   */
  libraries?: readonly Library[];
  /** Another way to apply, for what is used without an import. It is asked once for each file. */
  appliesIn?(file: Definition): boolean;
  /** How a parameter or a field is known to hold a router: by its type's simple name or, if untyped, by its own. */
  routers?: { types?: Names; names?: Names };
  /** The argument that a call of one of the project's functions hands back as its router, if it does. */
  returnedRouter?(call: Call): Term | undefined;
  rules: readonly Rule[];
}

export function defineModel(model: Model): Model {
  return model;
}

export function isAmong(name: string, names: Names | undefined): boolean {
  return names instanceof RegExp ? names.test(name) : (names?.includes(name) ?? false);
}
