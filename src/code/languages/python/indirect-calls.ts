/** Functions that are reached without being called by name: through a wrapper, a computed name or a dotted path. */
import { Flag } from '../../facts/declaration.ts';
import { call, declared, type Expr, index, member, moduleAt, named, special, UNKNOWN } from '../../facts/expr.ts';
import type { Frame } from './frame.ts';
import { COMPUTED_NAMES, Special } from './markers.ts';

const MAX_NESTING = 6;
/** `site.com` and `user.name` are too common to count, so two parts need a colon or a name that looks like code. */
const DOTTED_PATH = /^[a-z_]\w*(?:(?:\.[a-z_]\w*){2,}|(?:\.\w+)*:[a-z_][\w.]*|\.[a-z]*_\w+)$/i;
const CLASS_PATH = /^[a-z_]\w*\.[A-Z]\w+$/;

/** Whether a value comes from a call that was given something with a name, which may be a function. */
export function mayWrapFunction(value: Expr, isArgument = false, nesting = 0): boolean {
  const { op, operands } = value;
  if (op === 'name' || op === 'declared' || op === 'member') return isArgument;
  if (nesting > MAX_NESTING) return false;
  if (op === 'call') return operands.some((given, at) => at > 0 && mayWrapFunction(given, true, nesting + 1));
  const isHolder = op === 'union' || op === 'named' || op === 'builtin' || op === 'tuple' || op === 'unwrap';
  return isHolder && operands.some((part) => mayWrapFunction(part, isArgument, nesting + 1));
}

function comesFromCall({ op, operands }: Expr): boolean {
  return op === 'call' || ((op === 'union' || op === 'index' || op === 'unwrap') && operands.some(comesFromCall));
}

/** Calling what a call gave reaches the functions that it wraps, and those that were kept where it came from. */
export function noteCallOfResult(frame: Frame, callee: Expr, line: number): void {
  if (!comesFromCall(callee)) return;
  frame.facts.dispatch(frame.author, line, special(Special.Wrapped, [callee]), 'callback');
  frame.facts.call(frame.author, line, call(special(Special.Sources, [callee])));
}

/** `visit_*` for `'visit_' + kind`, however it is put together. */
function patternOf({ form }: Expr): string | undefined {
  if (form?.op !== 'joined') return undefined;
  const [start, end] = [form.operands[0]!, form.operands.at(-1)!].map(({ op, text }) => (op === 'literal' ? text : ''));
  const pattern = `${start}*${end}`;
  return /^\w*\*\w*$/.test(pattern) && /[a-z]{2}/i.test(pattern) ? pattern : undefined;
}

/** The attributes of `object` that a computed name may choose. On `self`, a subclass may bring more of them. */
export function readComputedName(frame: Frame, object: Expr, name: Expr, line: number): Expr {
  const { facts, author } = frame;
  const pattern = patternOf(name);
  if (pattern === undefined) return UNKNOWN;
  const chosen = special(Special.Computed, [named(pattern, object)]);
  facts.dispatch(author, line, chosen, 'handler table');
  const receiver = object.op === 'special' && object.text === Special.ClassOf ? object.operands[0]! : object;
  if (receiver.op === 'self') {
    const slot = { name: COMPUTED_NAMES, kind: 'field', signature: pattern, flags: Flag.Hidden } as const;
    const table = facts.declare({ ...slot, parent: receiver.at, startLine: line, endLine: line });
    facts.call(author, line, call(index(declared(table))));
  }
  return chosen;
}

/** Offers a method to the bases of its class, which may look for it by a computed name. */
export function offerToBases(frame: Frame, method: number): void {
  const { name, line } = frame.facts.at(method);
  if (frame.facts.at(frame.owner).bases.length === 0 || name.startsWith('__')) return;
  const tables = special(Special.ComputedByBases, [named(name, UNKNOWN)], frame.owner);
  frame.facts.store(method, line, tables, declared(method));
}

/** A string such as `shop.billing.charge` or `shop.main:app` mentions what it names. */
export function noteDottedPath(frame: Frame, text: string | undefined, line: number): void {
  if (text === undefined || !(DOTTED_PATH.test(text) || CLASS_PATH.test(text))) return;
  const [top, ...rest] = text.split(/[.:]/);
  frame.facts.use(
    frame.author,
    line,
    rest.reduce((object, attribute) => member(object, attribute), moduleAt(top!)),
  );
}
