import type { Expr, Op } from '../../facts/expr.ts';

const MAY_BE_FUNCTION: ReadonlySet<Op> = new Set(['name', 'declared', 'member', 'lambda', 'parameter']);
const CONTAINERS: ReadonlySet<Op> = new Set(['union', 'tuple', 'builtin']);
/** How deep tables of tables are searched. */
const MAX_DEPTH = 4;

/** Whether a value is worth a `store`: it may be a function, or a literal collection that holds one. */
export function mayHoldFunction({ op, operands }: Expr, depth = 0): boolean {
  if (!CONTAINERS.has(op)) return MAY_BE_FUNCTION.has(op);
  return depth < MAX_DEPTH && operands.some((operand) => mayHoldFunction(operand, depth + 1));
}
