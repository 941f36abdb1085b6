/** Functions that a table holds, where the linker's slots don't see them: in a local, or wrapped in middleware. */
import { type Expr, member, Space } from '../../facts/expr.ts';
import type { Reference } from '../../facts/reference.ts';
import { calleesOfValue } from '../../linker/callees.ts';
import { channelsOf, putInto } from '../../linker/channels/slots.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import type { FileLinking } from '../../linker/file-linking.ts';
import type { Unit } from '../../linker/unit.ts';
import { entitiesOf } from '../../linker/value.ts';

const MAX_STEPS = 6;
/** How libraries name their function types. */
const FUNCTION_TYPE = /(?:Func|Handler|Middleware)$/;

interface ExprInFile {
  expr: Expr;
  unit: Unit;
}

/** The expressions that a value may have been written as, following the literals that it was taken out of. */
function entriesOf(file: FileLinking, { expr, unit }: ExprInFile, steps: number): ExprInFile[] {
  if (steps > MAX_STEPS) return [];
  const follow = (inner: Expr, from = unit): ExprInFile[] => entriesOf(file, { expr: inner, unit: from }, steps + 1);
  const { op, form, text, operands } = expr;
  if (form) return follow(form);
  if (op === 'union' || op === 'named') return operands.flatMap((option) => follow(option));
  if (op === 'element' || op === 'index' || op === 'member') {
    const parts = follow(operands[0]!).flatMap((whole) => {
      if (whole.expr.op !== 'record' && whole.expr.op !== 'tuple') return [];
      const chosen = whole.expr.operands.filter(
        (part) => op !== 'member' || (part.op === 'named' && part.text === text),
      );
      return chosen.flatMap((part) => follow(part, whole.unit));
    });
    if (parts.length > 0 || op !== 'member') return parts;
  }
  const [variable] = op === 'name' || op === 'member' ? entitiesOf(evaluate(file.linker, expr, unit)) : [];
  return variable?.kind === 'variable' ? follow(variable.declaration.type, variable.unit) : [{ expr, unit }];
}

function givesFunction({ linker }: FileLinking, { expr, unit }: ExprInFile): boolean {
  const value = valueOf(linker, expr, unit);
  if (value.kind === 'external') return FUNCTION_TYPE.test(value.name || expr.operands[0]!.text);
  return calleesOfValue(linker, value, unit).length > 0;
}

/** For `logged(timed(list))`, all three: what a middleware returns is a part of it. */
function withWrapped(file: FileLinking, { expr, unit }: ExprInFile, steps = 0): Expr[] {
  if (expr.op !== 'call') return [expr];
  if (steps > MAX_STEPS || (steps > 0 && !givesFunction(file, { expr, unit }))) return [];
  return expr.operands.flatMap((operand) => withWrapped(file, { expr: operand, unit }, steps + 1));
}

function linkCall(file: FileLinking, reference: Reference): void {
  const { linker, unit } = file;
  const written = reference.expr.operands[0]!;
  // `table[key](…)` may also be a call of a generic function, which is the first option.
  const callee = written.op === 'union' ? written.operands.at(-1)! : written;
  const isFromValue = callee.form !== undefined || ['index', 'element', 'member'].includes(callee.op);
  if (!isFromValue || evaluate(linker, callee, unit).kind === 'external' || channelsOf(file, callee).length > 0) return;
  const author = file.authorOf(reference);
  for (const entry of entriesOf(file, { expr: callee, unit }, 0)) {
    for (const expr of entry.expr === callee ? [] : withWrapped(file, entry)) {
      for (const target of entitiesOf(evaluate(linker, expr, entry.unit))) {
        if (target.isFunction && target !== author)
          file.link('dispatches', author, target, reference.line, 'handler table');
      }
    }
  }
}

function callsIn(expr: Expr): Expr[] {
  if (expr.op === 'call') return [expr];
  return expr.op === 'intersection' || expr.op === 'tuple' || expr.op === 'named' ? expr.operands.flatMap(callsIn) : [];
}

function linkStore(file: FileLinking, { place, expr, line }: Reference): void {
  const { unit } = file;
  const field = expr.op === 'record' ? expr.operands[0] : undefined;
  for (const site of callsIn(field ?? expr)) {
    if (!givesFunction(file, { expr: site, unit })) continue;
    const channels = channelsOf(file, field ? member(place, field.text, Space.Any) : place);
    for (const part of withWrapped(file, { expr: site, unit })) putInto(file, channels, part, line);
  }
}

export function linkFunctionTables(file: FileLinking): void {
  file.references.forEach((reference, index) => {
    if (reference.kind === 'store') linkStore(file, reference);
    else if (reference.kind === 'call' && file.targets[index]!.length === 0) linkCall(file, reference);
  });
}
