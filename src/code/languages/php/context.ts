import { declared, type Expr, instance, self, Space, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';
import type { NameTable } from './names.ts';

export interface EnclosingClass {
  readonly index: number;
  readonly isTrait: boolean;
  /** An instance of the class that it extends. */
  parent: Expr;
  /** What its methods assign to each property of `$this`. */
  readonly assigned: Map<string, Expr[]>;
}

/** Where in a file the extractor is. */
export interface Context {
  readonly facts: FactsBuilder;
  readonly text: string;
  /** In a template, the value of each statement by its offset. */
  readonly statements: Map<number, Expr> | undefined;
  readonly names: NameTable;
  /** The declaration being read. */
  readonly owner: number;
  readonly enclosing: EnclosingClass | undefined;
  /** Variables, with their `$`. */
  readonly locals: Scope;
  /** The types that `@template` declares. */
  readonly templates: Scope;
  /** Collects what the function returns. */
  readonly returned: Expr[];
  readonly isInClosure: boolean;
}

export function inBranch(context: Context): Context {
  return { ...context, locals: new Scope(context.locals) };
}

export function inDeclaration(context: Context, owner: number): Context {
  return {
    ...context,
    owner,
    locals: new Scope(),
    templates: new Scope(context.templates),
    returned: [],
    isInClosure: false,
  };
}

export function thisOf({ enclosing }: Context): Expr {
  return enclosing ? self(enclosing.index) : UNKNOWN;
}

/** A class as such: by its name, or as `self`, `static` or `parent`. */
export function classNamed(context: Context, text: string): Expr {
  const { enclosing } = context;
  switch (text.toLowerCase()) {
    case 'self':
      return enclosing && !enclosing.isTrait ? declared(enclosing.index) : thisOf(context);
    case 'static':
    case '$this':
      return thisOf(context);
    case 'parent':
      return enclosing?.parent.operands[0] ?? UNKNOWN;
    default:
      return context.names.resolve(text, Space.Type);
  }
}

/** A value of a class, whose mention on `line` is recorded. */
export function instanceNamed(context: Context, text: string, line: number, args: readonly Expr[] = []): Expr {
  const type = classNamed(context, text);
  if (type.op === 'name') context.facts.use(context.owner, line, type);
  return type.op === 'self' ? type : instance(type, args);
}
