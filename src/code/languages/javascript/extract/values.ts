/** What the language and its standard library make of values: primitives, and strings that are put together. */
import {
  builtin,
  element,
  type Expr,
  index,
  intersection,
  tuple,
  union,
  UNKNOWN,
  unwrap,
} from '../../../facts/expr.ts';
import { joined, literal, written } from '../../../facts/forms.ts';

export const STRING: Expr = builtin('string');
export const NUMBER: Expr = builtin('number');
export const BOOLEAN: Expr = builtin('boolean');
/** Something of the platform's, whose members are none of the project's. */
export const OPAQUE: Expr = builtin('object');

const PRIMITIVES = new Map([STRING, NUMBER, BOOLEAN, OPAQUE].map((type) => [type.text, type]));
const MAY_BE_FUNCTION = new Set(['lambda', 'declared', 'name', 'member', 'parameter', 'special', 'specialised']);
const CONTAINERS = new Set(['record', 'tuple', 'union', 'intersection', 'builtin']);
/** How deep tables of tables are searched. */
const MAX_NESTING = 4;
/** How many texts a variable is believed to hold in turn. */
const MAX_CHOICES = 4;

export const arrayOf = (item: Expr): Expr => builtin('Array', [item]);
export const promiseOf = (result: Expr): Expr => builtin('Promise', [result]);
export const isPrimitive = ({ op, text }: Expr): boolean => op === 'builtin' && PRIMITIVES.has(text);
export const typeOfLiteral = (value: unknown): Expr => PRIMITIVES.get(typeof value) ?? OPAQUE;

/** A primitive's type alone, for a place that may hold any other value of it. */
export function withoutForm(value: Expr): Expr {
  return value.form && isPrimitive(value) ? PRIMITIVES.get(value.text)! : value;
}

/** What a place holds that is given `value`, and may have a declared `type`. */
export function heldAs(type: Expr, value: Expr): Expr {
  if (type === UNKNOWN) return value;
  return isPrimitive(value) && !value.form ? type : written(type, value);
}

export function mayHoldFunction({ op, operands }: Expr, nesting = 0): boolean {
  if (op === 'named') return mayHoldFunction(operands[0]!, nesting);
  if (!CONTAINERS.has(op)) return MAY_BE_FUNCTION.has(op);
  return nesting < MAX_NESTING && operands.some((operand) => mayHoldFunction(operand, nesting + 1));
}

export function isText({ op, text, form, operands }: Expr): boolean {
  if (op === 'union') return operands.some(isText);
  if (form?.op === 'literal') return text !== 'number' && text !== 'boolean';
  return form !== undefined && (form.op === 'joined' || (form.op === 'union' && isText(form)));
}

/** A variable that held `old` is given a text, perhaps only on one branch. */
export function withChoice(old: Expr, text: Expr): Expr {
  const before = old.form?.op === 'union' ? old.form.operands : [old];
  return before.length < MAX_CHOICES ? written(old, union([...before, text])) : old;
}

function piecesOf({ form }: Expr): readonly Expr[] | undefined {
  if (form?.op === 'literal') return [form];
  return form?.op === 'joined' ? form.operands : undefined;
}

/** `'/pets/{id}'.replace('{id}', id)` fills a pattern in. */
function filledIn(pattern: Expr, sought: Expr, value: Expr): Expr | undefined {
  const pieces = piecesOf(sought);
  const placeholder = pieces?.every(({ op }) => op === 'literal') && pieces.map(({ text }) => text).join('');
  if (!placeholder) return undefined;
  const parts = piecesOf(pattern)?.flatMap((part) => {
    const at = part.op === 'literal' ? part.text.indexOf(placeholder) : -1;
    const piece = (from: number, to?: number): Expr => literal(STRING, part.text.slice(from, to), part.position);
    return at < 0 ? part : [piece(0, at), value, piece(at + placeholder.length)];
  });
  return parts && joined(STRING, parts);
}

/** The text that a standard method makes of texts, if its object is plainly a text or a list of them. */
export function textResult(object: Expr, method: string, args: readonly Expr[]): Expr | undefined {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (method === 'join' && object.op === 'tuple' && isText(first) && object.operands.some(isText)) {
    return joined(STRING, object.operands.flatMap((item) => [first, item]).slice(1));
  }
  if (!isText(object)) return undefined;
  if (method === 'concat') return joined(STRING, [object, ...args]);
  if (method === 'toString' || method === 'trim') return written(STRING, object);
  return method === 'replace' || method === 'replaceAll' ? filledIn(object, first, second) : undefined;
}

const allOf = (promises: Expr): Expr =>
  promises.op === 'tuple' ? tuple(promises.operands.map(unwrap)) : arrayOf(unwrap(element(promises)));

/** The standard functions whose results the table of built-ins can't describe. */
export const STANDARD_RESULTS: Readonly<Record<string, (first: Expr, args: readonly Expr[]) => Expr>> = {
  'Object.values': (object) => arrayOf(index(object)),
  'Object.entries': (object) => arrayOf(tuple([STRING, index(object)])),
  'Object.assign': (_, objects) => intersection(objects),
  'Object.freeze': (object) => object,
  'Object.seal': (object) => object,
  'Object.create': (prototype) => prototype,
  'Promise.resolve': (value) => promiseOf(unwrap(value)),
  'Promise.all': (promises) => promiseOf(allOf(promises)),
  'Promise.race': (promises) => promiseOf(unwrap(element(promises))),
};
