/** Forms for the languages in which a variable keeps its declared type, whatever is put into it: Java, C#, Go and so on. */
import { append } from '../../../base/collections.ts';
import { type Expr, makeExpr, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { joined, literal, written } from '../../facts/forms.ts';
import { oneOf } from './branches.ts';
import type { Scope } from './scope.ts';
import { unescaper } from './texts.ts';

const NUMBER = /^(?:u?int|u?long|float|double|decimal)$/;

export const unescaped = unescaper(/\\(?:u[\da-fA-F]{4}|(.))/gs, { b: '\b', f: '\f', s: ' ' });

const COMPARISONS: ReadonlySet<string> = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);

/** Whether a binary operator gives a boolean, whatever its operands are. */
export const isComparison = (operator: string): boolean => COMPARISONS.has(operator);

/** The text between triple quotes, without its first line break and the indentation that its lines share. */
export function textBlock(type: Expr, text: string, line: number): Expr {
  const opening = /^[ \t]*\n/.exec(text)?.[0];
  if (opening === undefined) return literal(type, text, line);
  const lines = text.slice(opening.length).trimEnd().split('\n');
  const indent = lines.reduce((least, row) => (row.trim() ? Math.min(least, row.search(/\S/)) : least), Infinity);
  return literal(type, lines.map((row) => row.slice(indent)).join('\n'), line + 1);
}

/** Whether it was written as a literal, a concatenation or an interpolation. */
export const isText = ({ form }: Expr): boolean => form?.op === 'literal' || form?.op === 'joined';

export const isNumber = ({ op, text }: Expr): boolean => op === 'builtin' && NUMBER.test(text);

const isNothing = ({ op, text }: Expr): boolean => op === 'builtin' && text === 'null';

/** A variable of a declared type, with its initialiser. */
export function initialised(type: Expr, value: Expr | undefined): Expr {
  return !value || isNothing(value) ? type : written(type, value);
}

/** A field with its initialiser. An empty text there only stands in for the value that is assigned later. */
export function initialisedField(type: Expr, value: Expr | undefined, isConstant: boolean): Expr {
  const isPlaceholder = !isConstant && value?.form?.op === 'literal' && value.form.text === '';
  return isPlaceholder ? type : initialised(type, value);
}

/** The value of a choice: it has this type, and is any one of the branches. */
export function chosen(type: Expr, branches: readonly Expr[]): Expr {
  const known = branches.filter((branch) => branch !== UNKNOWN && !isNothing(branch));
  if (known.length < 2) return type;
  return written(type, oneOf(known.map((branch) => (branch.form?.op === 'union' ? branch.form : branch))));
}

/** What a function returns: its declared type, with the text if that is all that it ever gives. */
export function returning(type: Expr, results: readonly Expr[]): Expr {
  return results.length === 1 && isText(results[0]!) ? written(type, results[0]!) : type;
}

/**
 * Gives a local another form. Unless the assignment is a statement of the block that declared the local, it may not
 * run, and so the old form stays possible.
 */
export function reassign(scope: Scope, name: string, value: Expr, isStatement: boolean): void {
  const old = scope.lookup(name);
  if (!old || ((old.op === 'call' || old.op === 'new') && !value.form)) return;
  const isReplaced = (isStatement && scope.own(name)) || (!old.form && old.op !== 'parameter');
  scope.assign(name, isReplaced ? initialised(old, value) : chosen(old, [old, value]));
}

/** Whether a call is made on `old` or is given it, as in `app = app.route(…)` and `handler = logged(handler)`. */
function buildsOn({ op, operands }: Expr, old: Expr): boolean {
  if (op !== 'call' && op !== 'member') return false;
  return operands.includes(old) || buildsOn(operands[0]!, old);
}

/** Like `reassign`, but a call's result takes a new form too, and a value that builds on the old one replaces it. */
export function reassignOrWrap(scope: Scope, name: string, value: Expr): void {
  const old = scope.lookup(name);
  if (!old) return;
  const isCall = old.op === 'call' || old.op === 'new';
  const hasValue = old.form !== undefined || isCall || old.op === 'parameter';
  const isReplaced = !hasValue || scope.own(name) || buildsOn(value, old);
  const options = old.form?.op === 'union' ? old.form : old;
  // A copy of a call would be taken for that call.
  scope.assign(name, written(isCall ? makeExpr('union', [old]) : old, isReplaced ? value : oneOf([options, value])));
}

/** `name += value`, if that appends text to a local. */
export function appendTo(scope: Scope, name: string, value: Expr): void {
  const old = scope.lookup(name);
  if (!old || isNumber(old) || isNumber(value) || !(isText(old) || isText(value))) return;
  scope.assign(name, joined(old, [old, value]));
}

/** What the constructors of one class give to its fields, by their names. */
export type Assigned = Map<string, Expr[]>;

export function noteAssigned(assigned: Assigned | undefined, field: Expr, value: Expr): void {
  const isOwn = field.op === 'name' || (field.op === 'member' && ['self', 'special'].includes(field.operands[0]!.op));
  if (assigned && isOwn) append(assigned, field.text, value);
}

/** A field that has no initialiser has the text, or is made by the call, that its constructors give it. */
export function keepAssigned({ declarations }: FactsBuilder, type: number, assigned: Assigned): void {
  if (assigned.size === 0) return;
  for (const field of declarations.slice(type)) {
    const values = field.parent === type && field.kind === 'field' && !field.type.form && assigned.get(field.name);
    if (!values || !values.every((value) => isText(value) || value.op === 'call')) continue;
    field.type = initialisedField(field.type, oneOf(values), false);
  }
}
