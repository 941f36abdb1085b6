/** What the extractor and the rules agree on. */
import { Flag } from '../../facts/declaration.ts';

export const SwiftFlag = {
  Override: Flag.FirstCustom,
  /** `private` or `fileprivate`. */
  FileOnly: Flag.FirstCustom << 1,
} as const;

export const Published = {
  TopLevel: '[top level]',
  ExtensionMembers: '[extension members]',
  /** `@_exported import`. */
  Reexports: '[re-exports]',
} as const;

/** The name of the alias that stands for an `import`. */
export const IMPORT = '[import]';

/** The name of a parameter that takes no label. */
export const NO_LABEL = '_';

/** Overloads may differ in their result alone, so a callee carries the type that is expected of it, as a last operand. */
export const EXPECTED_RESULT = '[result]';

export const Special = {
  TypeOf: 'type of',
  /** An argument `.name`, while the overload that gives it a type is being chosen. */
  ImplicitMember: 'implicit member',
  /** What an extension's `where` clause says of one of the extended type's parameters. */
  Constraint: 'constraint',
} as const;
