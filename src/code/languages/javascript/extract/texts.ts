/** Strings that are put together: templates, `+`, and the standard methods that join. */
import type { TemplateLiteral } from 'oxc-parser';
import { type Expr, makeExpr, union, UNKNOWN } from '../../../facts/expr.ts';
import { joined, literal, written } from '../../../facts/forms.ts';
import { valueOf } from './expressions.ts';
import { OPAQUE, STRING } from './primitives.ts';
import type { Walk } from './walk.ts';

/** How many texts a variable is believed to hold in turn. */
const MAX_CHOICES = 4;

export function isText({ op, text, form, operands }: Expr): boolean {
  if (op === 'union') return operands.some(isText);
  if (form?.op === 'literal') return text !== 'number' && text !== 'boolean';
  return form !== undefined && (form.op === 'joined' || (form.op === 'union' && isText(form)));
}

export function templateValue(walk: Walk, { quasis, expressions }: TemplateLiteral): Expr {
  const texts = quasis.map(({ value }) => (value.cooked ?? value.raw).replaceAll('\r\n', '\n'));
  const whole = literal(STRING, texts.join(''), walk.lineOf(quasis[0]!));
  if (expressions.length === 0) return whole;
  const parts = quasis.flatMap((quasi, i) => {
    const [text, line] = [texts[i]!, walk.lineOf(quasi)];
    // The middle of a long query doesn't look like one, so the whole decides what is kept.
    const piece = whole.form ? makeExpr('literal', undefined, text, 0, line) : literal(STRING, text, line);
    const inserted = expressions[i] ? [valueOf(walk, expressions[i])] : [];
    return text === '' ? inserted : [piece, ...inserted];
  });
  return joined(STRING, parts);
}

/** `a + b + c`, unless it is plainly arithmetic. */
export function sumOf(terms: readonly Expr[]): Expr {
  const isArithmetic = terms.some(({ op, text }) => op === 'builtin' && text === 'number') && !terms.some(isText);
  return isArithmetic ? OPAQUE : joined(OPAQUE, terms);
}

/** A variable that held `old` is given a text, perhaps only on one branch. */
export function withChoice(old: Expr, text: Expr): Expr {
  const before = old.form?.op === 'union' ? old.form.operands : [old];
  return before.length < MAX_CHOICES ? written(old, union([...before, text])) : old;
}

function spelled({ form }: Expr): string | undefined {
  if (form?.op === 'literal') return form.text;
  const isSpelled = form?.op === 'joined' && form.operands.every(({ op }) => op === 'literal');
  return isSpelled ? form.operands.map(({ text }) => text).join('') : undefined;
}

/** `'/pets/{id}'.replace('{id}', id)` fills a pattern in. */
function filledIn({ form }: Expr, placeholder: string, value: Expr): Expr | undefined {
  if (form?.op !== 'literal' && form?.op !== 'joined') return undefined;
  const parts = (form.op === 'joined' ? form.operands : [form]).flatMap((part) => {
    const at = part.op === 'literal' ? part.text.indexOf(placeholder) : -1;
    if (at < 0) return part;
    const piece = (text: string): Expr => literal(STRING, text, part.position);
    return [piece(part.text.slice(0, at)), value, piece(part.text.slice(at + placeholder.length))];
  });
  return joined(STRING, parts);
}

/** The text that a standard method makes of texts, if its object is plainly a text or a list of them. */
export function textResult(object: Expr, method: string, args: readonly Expr[]): Expr | undefined {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (method === 'join' && object.op === 'tuple' && isText(first) && object.operands.some(isText)) {
    return joined(
      STRING,
      object.operands.flatMap((item, position) => (position === 0 ? item : [first, item])),
    );
  }
  if (!isText(object)) return undefined;
  if (method === 'concat') return joined(STRING, [object, ...args]);
  if (method === 'toString' || method === 'trim') return written(STRING, object);
  const placeholder = method === 'replace' || method === 'replaceAll' ? spelled(first) : undefined;
  return placeholder ? filledIn(object, placeholder, second) : undefined;
}
