import type { Call } from '../../reading/call.ts';
import { simpleName } from '../../reading/names.ts';
import type { Term } from '../../reading/term.ts';
import { type Expr, Space } from '../../../facts/expr.ts';
import type { Unit } from '../../../linker/unit.ts';

const MAX_LINKS = 400;
const WRAPPING_TYPES = new Set(['Future', 'Result', 'Option']);

/** The name of a declared type, within what only wraps it. */
export function innerTypeName(type: Expr, unit: Unit): string {
  const name = simpleName(type, unit);
  const inner = type.operands[type.op === 'builtin' ? 0 : 1];
  return WRAPPING_TYPES.has(name) && inner ? innerTypeName(inner, unit) : name;
}

/** What a chain of a library's methods starts with: a call such as `Router::new()`, one of the project's, or a value. */
export function startOf(term: Term): Term {
  let current = term;
  for (let links = 0; links < MAX_LINKS; links++) {
    const call = current.ownCall;
    const isWritten = !call && (current.expr.form !== undefined || ['union', 'unwrap'].includes(current.expr.op));
    const next = isWritten ? current.steps[0] : call && isMethodCall(call) && !call.isOwn ? call.receiver : undefined;
    if (!next) break;
    current = next;
  }
  return current;
}

/** `value.f()`, as opposed to `Type::f()`, `module::f()` and `f()`. */
export function isMethodCall({ receiver }: Call): boolean {
  const { op, position } = receiver.expr;
  if (op === 'specialised') return false;
  return receiver.exists && !((op === 'name' || op === 'member') && position === Space.Type);
}

/** The name of the type that a chain starts with, as far as the code spells it. */
export function startingTypeOf(term: Term): string {
  const start = startOf(term);
  const { expr, place } = start;
  const declared = start.ownCall?.functions[0] ?? start.variables[0];
  if (declared) return innerTypeName(declared.entity.declaration.type, declared.entity.unit);
  if (start.ownCall) return start.ownCall.receiver.name;
  const parameter = expr.op === 'parameter' ? place.unit.declarations[expr.at]!.parameters[expr.position] : undefined;
  return innerTypeName(parameter?.type ?? expr, place.unit);
}
