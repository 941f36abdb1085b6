import type { Expr } from '../../facts/expr.ts';

/** How deep tables of tables are searched. */
const MAX_DEPTH = 4;

/** Whether a value is worth a `store`: it may be a function, or a literal collection that holds one. */
export function mayHoldFunction(value: Expr, depth = 0): boolean {
  switch (value.op) {
    case 'name':
    case 'declared':
    case 'member':
    case 'lambda':
    case 'parameter':
      return true;
    case 'union':
    case 'tuple':
    case 'builtin':
      return depth < MAX_DEPTH && value.operands.some((operand) => mayHoldFunction(operand, depth + 1));
    default:
      return false;
  }
}
