import type { Expr } from './expr.ts';

export const REFERENCE_KINDS = [
  'call',
  'use',
  'import',
  'dispatch',
  'store',
  'send',
  'receive',
  'annotation',
  'notation',
  'result',
] as const;

/** Something that a body does. `FactsBuilder` has a method for each kind, which explains it. */
export interface Reference {
  kind: (typeof REFERENCE_KINDS)[number];
  /** The declaration in whose body it stands. */
  from: number;
  line: number;
  /** Where a call or an annotation ends. */
  endLine: number;
  expr: Expr;
  /** The slot of a `store`, or the emitter of a `send` or `receive`. */
  place: Expr;
  /** The reason of a `dispatch`, the topic of a `send` or `receive`, or the parameter of an `annotation`. */
  text: string;
}
