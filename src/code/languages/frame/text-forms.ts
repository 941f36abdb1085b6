/** Forms that statically typed languages share: format strings, and locals that are assigned again. */
import { type Expr, makeExpr, UNKNOWN } from '../../facts/expr.ts';
import { joined, written } from '../../facts/forms.ts';
import { oneOf } from './branches.ts';
import type { Scope } from './scope.ts';

/**
 * A format string with its placeholders filled in. `valueOf` gives a placeholder's value, or the text that an escape
 * stands for. A format that is no literal is taken as it is.
 */
export function filledIn(
  type: Expr,
  format: Expr,
  placeholder: RegExp,
  valueOf: (match: RegExpExecArray) => Expr | string,
): Expr {
  const { form } = format;
  if (form?.op !== 'literal') return joined(type, [format]);
  const parts: Expr[] = [];
  let [text, line, end] = ['', form.position, 0];
  // Only the whole shows that a long text is worth keeping, so its pieces are not judged again.
  const endText = (): void => {
    if (text !== '') parts.push(written(UNKNOWN, makeExpr('literal', undefined, text, 0, line)));
    line += text.split('\n').length - 1;
    text = '';
  };
  for (const match of form.text.matchAll(placeholder)) {
    text += form.text.slice(end, match.index);
    end = match.index + match[0].length;
    const value = valueOf(match);
    if (typeof value === 'string') text += value;
    else {
      endText();
      parts.push(value);
    }
  }
  text += form.text.slice(end);
  endText();
  return joined(type, parts);
}

/** Whether a call is made on `old` or is given it, as in `app = app.route(…)` and `handler = logged(handler)`. */
function buildsOn({ op, operands }: Expr, old: Expr): boolean {
  if (op !== 'call' && op !== 'member') return false;
  return operands.includes(old) || buildsOn(operands[0]!, old);
}

/** A local keeps its type and takes the form of its new value. An inner block may not run, so the old form stays too. */
export function reassign(scope: Scope, name: string, value: Expr): void {
  const old = scope.lookup(name);
  if (!old) return;
  const isCall = old.op === 'call' || old.op === 'new';
  const hasValue = old.form !== undefined || isCall || old.op === 'parameter';
  const isReplaced = !hasValue || scope.own(name) || buildsOn(value, old);
  const options = old.form?.op === 'union' ? old.form : old;
  // A copy of a call would be taken for that call.
  scope.assign(name, written(isCall ? makeExpr('union', [old]) : old, isReplaced ? value : oneOf([options, value])));
}
