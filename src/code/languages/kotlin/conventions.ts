/** The expressions that only Kotlin has, with their operands. `rules.ts` evaluates them. */
import { type Expr, special, UNKNOWN } from '../../facts/expr.ts';

export const Special = {
  /** A `name`, and the receivers of which it may also be a member. */
  Implicit: 'implicit',
  /** The receiver that a lambda gets from its expected type. It is unknown if there is none. */
  ReceiverOf: 'receiverOf',
  /** A receiver that is there for certain, even if its type is unknown. */
  Receiver: 'receiver',
  /** `this` in a lambda that may have no receiver: its own, and the one around it. */
  Innermost: 'innermost',
  /** `it` in a lambda that may have no parameter: the lambda's expected type, and the `it` around it. */
  It: 'it',
  /** The method behind an operator. Unlike a `member`, it is no possible call of that name when it isn't found. */
  Operator: 'operator',
  /** What a function value returns, whatever it is given. */
  ResultOf: 'resultOf',
  /** A value, and a fallback that counts where nothing is known of it. */
  OrElse: 'orElse',
  /** The type of the lambda in `Name { … }`: `Name` itself if that is an interface, or else the expected type. */
  InterfaceOr: 'interfaceOr',
  /** A local and a function of its name, which it hides only if it can be called. */
  LocalOrFunction: 'localOrFunction',
  /** A parameter and a member: `builder.configure()` calls the parameter if that is a function with a receiver. */
  LocalExtensionOr: 'localExtensionOr',
} as const;

/** The keyword of a function type's receiver, which is listed after its parameters. */
export const RECEIVER = '[receiver]';

export function orElse(value: Expr, fallback: Expr): Expr {
  if (value === UNKNOWN) return fallback;
  return fallback === UNKNOWN ? value : special(Special.OrElse, [value, fallback]);
}
