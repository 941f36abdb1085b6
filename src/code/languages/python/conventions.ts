/** What the extractor leaves for the link rules. */
import { Flag } from '../../facts/declaration.ts';
import type { Expr } from '../../facts/expr.ts';

export const PythonFlag = {
  /** A later statement binds its name anew, whatever happens. */
  Replaced: Flag.FirstCustom,
  /** A module's variable that a call made, as in `save = retrying(write)`. Calling it calls that variable. */
  Made: Flag.FirstCustom << 1,
} as const;

export const Special = {
  /** The class of its operand. */
  ClassOf: 'class',
  /** The first of its operands that is known. */
  FirstKnown: 'first',
  /** The attribute that its `named` operand names, as the bases of the class in scope have it. */
  Inherited: 'inherited',
  /** A subscript by a number: its second operand for a tuple, else its first. Both are `index` expressions. */
  Item: 'item',
  /** The methods of its `named` operand whose names fit that pattern, as a `getattr` may choose among them. */
  Computed: 'computed',
  /** The `COMPUTED_NAMES` of the bases of the class in scope that its `named` operand fits. */
  ComputedByBases: 'computed by bases',
  /** The field that its `named` operand names, of the class that it holds. */
  Field: 'field',
  /** The functions that its operand may be or wrap. */
  Functions: 'functions',
  /** The same, without those that its operand is known to be. */
  Wrapped: 'wrapped',
  /** The fields and variables that its operand may have been taken from. */
  Sources: 'sources',
  /** The pytest fixture that its operand names, as seen from the function in scope. */
  Fixture: 'fixture',
  /** Its first operand, where `isinstance` has shown that to be its second. */
  Narrowed: 'narrowed',
} as const;

/** The class whose `self` or `cls` a value is. */
export function receiverOf(value: Expr): number | undefined {
  const { op, at } = value.op === 'special' && value.text === Special.ClassOf ? value.operands[0]! : value;
  return op === 'self' ? at : undefined;
}

/** The name of the alias for each `from … import *`. In `EXPORT_LIST` it stands for names that are computed. */
export const STAR = '*';

/** A hidden record of the names in `__all__`. */
export const EXPORT_LIST = '[all]';

/** A class's hidden table of the methods that it finds by a computed name. Its signature is the pattern. */
export const COMPUTED_NAMES = '[computed]';

/** `object.name = …` is shown to the models as a call of this member, with `name` as a keyword. */
export const ASSIGNMENT = '[set]';

/** The namespace in which pytest fixtures are published. */
export const FIXTURES = '[fixtures]';

/** The type of a parameter that stands for the bare `*` in an overload: no positional argument fits it. */
export const NO_ARGUMENT = '[none]';
