/**
 * Callbacks. A slot is a variable, a field or a parameter that holds functions: whoever calls through it sends on its
 * channel, and whatever is put into it receives.
 */
import { NONE } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import type { Reference } from '../../facts/reference.ts';
import { argumentsOf, type Callee, calleesOfValue, type CallSite, definitionsOf } from '../callees.ts';
import { expectedArgument } from '../calls.ts';
import { evaluate, valueOf } from '../evaluate.ts';
import type { FileLinking } from '../file-linking.ts';
import { findMember } from '../members.ts';
import { parameterPositions } from '../overloads.ts';
import type { Entity } from '../unit.ts';
import { entitiesOf, type Value } from '../value.ts';
import { handlersIn } from './handlers.ts';

/** What collections call their methods that add an item, in any language. */
const ADDS_AN_ITEM = /^(push(_back)?|add|append|insert|set|put|unshift|emplace(_back)?|setdefault|<<)$/i;
/** What people call a parameter or a field that holds a function. */
export const NAMES_A_CALLBACK: RegExp =
  /(?:^|_)(?:func|fn|cb|callback|handler|view)$|[a-z](?:Func|Fn|Callback|Handler)$/;
const MAX_STEPS = 6;

const parameterChannel = (owner: Entity, position: number): string => `${owner.key}(${position})`;

function slotsNamedBy(value: Value): Entity[] {
  return entitiesOf(value).filter((entity) => entity.isData && !entity.unit.isBuiltin && !entity.has(Flag.Callable));
}

/** The channels of the slots that a value was taken from, even out of a collection. */
export function channelsOf(file: FileLinking, expr: Expr, steps = 0): string[] {
  const { linker, unit } = file;
  if (steps > MAX_STEPS) return [];
  const first = expr.operands[0]!;
  switch (expr.op) {
    case 'parameter':
      return [parameterChannel(unit.entity(expr.at), expr.position)];
    case 'declared':
    case 'name':
    case 'special':
    case 'member': {
      const channels = slotsNamedBy(evaluate(linker, expr, unit)).map((slot) => slot.key);
      // An option or a prop: `options.onDone`.
      if (expr.op === 'member' && first.op === 'parameter')
        channels.push(`${channelsOf(file, first, steps + 1)[0]}.${expr.text}`);
      return channels;
    }
    case 'element':
    case 'index':
    case 'unwrap':
    case 'named':
    case 'parameterOf':
    case 'expected':
      return channelsOf(file, first, steps + 1);
    case 'union':
      return channelsOfAll(file, expr.operands, steps + 1);
    case 'call': {
      // `handlers.get(key)`, `handlers.forEach(…)` and `list(handlers)` all give what the collection holds.
      if (entitiesOf(evaluate(linker, first, unit)).some((entity) => !entity.unit.isBuiltin)) return [];
      const ofReceiver = first.op === 'member' ? channelsOf(file, first.operands[0]!, steps + 1) : [];
      return ofReceiver.length === 0 && expr.operands.length === 2
        ? channelsOf(file, expr.operands[1]!, steps + 1)
        : ofReceiver;
    }
    default:
      return [];
  }
}

function channelsOfAll(file: FileLinking, exprs: readonly Expr[], steps: number): string[] {
  return exprs.flatMap((expr) => channelsOf(file, expr, steps));
}

function reasonOfCallThrough(file: FileLinking, callee: Expr): string {
  if (callee.op === 'index') return 'handler table';
  return (callee.op === 'member' ? file.unit.rules.fieldCallReason : undefined) ?? 'callback';
}

/** Records a call that goes through a slot. Returns whether it does. */
export function sendThroughSlots(file: FileLinking, reference: Reference, callees: readonly Callee[]): boolean {
  const written = reference.expr.operands[0]!;
  const method = written.op === 'member' ? callees[0]?.function : undefined;
  const callee = method && file.unit.rules.invokesReceiver?.(file.linker, method) ? written.operands[0]! : written;
  const last = file.lastSendings.get(callee);
  const channels = last?.channels ?? channelsOf(file, callee);
  if (channels.length === 0) return false;
  const [symbol, reason] = [file.authorOf(reference), reasonOfCallThrough(file, callee)];
  if (last?.line === reference.line && last.symbol === symbol) return true;
  file.lastSendings.set(callee, { channels, symbol, line: reference.line });
  for (const channel of channels) file.ends.push({ role: 'sends', channel, symbol, line: reference.line, reason });
  return true;
}

/**
 * `isKept` is false where the value may just be called at once, as an argument may. Few values hold functions, so the
 * names of the channels are made only when they are needed.
 */
function fill(file: FileLinking, slots: () => readonly string[], value: Expr, line: number, isKept: boolean): void {
  const handlers = handlersIn(file, value);
  const taken = value.op === 'call' ? [] : channelsOf(file, value);
  const sources = taken.length > 0 && mayBeFunction(file, value, isKept) ? taken : [];
  if (handlers.length + sources.length === 0) return;
  const channels = slots();
  for (const { symbol, isInLambda } of handlers) {
    const role = isInLambda && !isKept ? 'receivesIfKept' : 'receives';
    for (const channel of channels) file.ends.push({ role, channel, symbol, line });
  }
  for (const channel of sources) {
    for (const into of channels) if (into !== channel) file.ends.push({ role: 'forwards', channel, into, line });
  }
}

export function putInto(file: FileLinking, channels: readonly string[], value: Expr, line: number): void {
  if (channels.length > 0) fill(file, () => channels, value, line, true);
}

/** Every untyped argument might be one, so only one that is named like a function counts, or a parameter that is kept. */
function mayBeFunction({ linker, unit }: FileLinking, expr: Expr, isKept: boolean): boolean {
  const value = valueOf(linker, expr, unit);
  if (value.kind === 'unknown' || value.kind === 'external') {
    if (expr.op !== 'parameter') return expr.op === 'member' && NAMES_A_CALLBACK.test(expr.text);
    return isKept || NAMES_A_CALLBACK.test(unit.declarations[expr.at]!.parameters[expr.position]?.name ?? '');
  }
  return value.kind !== 'symbols' && calleesOfValue(linker, value, unit).length > 0;
}

function fieldsOf(value: Expr): readonly Expr[] {
  if (value.op === 'named') return fieldsOf(value.operands[0]!);
  if (value.op === 'intersection') return value.operands.flatMap((part) => (part.op === 'record' ? part.operands : []));
  return value.op === 'record' ? value.operands : NONE;
}

/** An object literal fills the fields of the type that it is given as, and implements its methods. */
function fillFields(file: FileLinking, type: Value, fields: readonly Expr[], line: number): void {
  const { linker, unit } = file;
  for (const field of fields) {
    const member = findMember(linker, type, { name: field.text, space: Space.Any, scope: unit.entity(0) });
    if (!member) continue;
    const slots = slotsNamedBy(member).map((slot) => slot.key);
    putInto(file, slots, field.operands[0]!, line);
    for (const method of entitiesOf(member).filter((entity) => entity.isFunction)) {
      for (const { symbol, isInLambda } of handlersIn(file, field)) {
        if (!isInLambda && symbol.unit === unit && symbol !== method)
          file.link('overrides', symbol, method, line, 'implements');
      }
    }
  }
}

export function storeInSlot(file: FileLinking, { place, expr, line }: Reference): void {
  putInto(file, channelsOf(file, place), expr, line);
  const fields = fieldsOf(expr);
  if (fields.length > 0) fillFields(file, valueOf(file.linker, place, file.unit), fields, line);
}

/** Whether an argument is an object literal, or may be or hold functions. Most are not, and tell nothing of a call. */
function isTelling(file: FileLinking, argument: Expr): boolean {
  const { op, operands } = argument;
  if (op === 'unknown' || op === 'call' || op === 'new' || op === 'self') return false;
  if (op === 'builtin' && operands.length === 0) return false;
  if (fieldsOf(argument).length > 0 || handlersIn(file, argument).length > 0) return true;
  return channelsOf(file, argument).length > 0 && mayBeFunction(file, argument, false);
}

function passToFunction(file: FileLinking, site: CallSite, callee: Callee, line: number): void {
  const target = callee.function!;
  const args = argumentsOf(site);
  parameterPositions(target, callee.via, site).forEach((position, i) => {
    if (position < 0 || args[i]!.op === 'unknown') return;
    const channels = (suffix: string): string[] =>
      definitionsOf(file.linker, target, file.unit).map((owner) => parameterChannel(owner, position) + suffix);
    const fields = fieldsOf(args[i]!);
    if (fields.length === 0) return fill(file, () => channels(''), args[i]!, line, false);
    for (const { text, operands } of fields) fill(file, () => channels(`.${text}`), operands[0]!, line, true);
    fillFields(file, expectedArgument(file.linker, site, i), fields, line);
  });
}

const isOwn = (callee: Callee): boolean => callee.function?.unit.isBuiltin === false;

/** Follows the functions among a call's arguments. */
export function passArguments(file: FileLinking, reference: Reference, callees: readonly Callee[]): void {
  const { expr, line } = reference;
  if (expr.operands.length < 2) return;
  const site = { expr, unit: file.unit };
  if (callees.some(isOwn)) {
    let first = 1;
    while (first < expr.operands.length && !isTelling(file, expr.operands[first]!)) first++;
    if (first < expr.operands.length) for (const own of callees.filter(isOwn)) passToFunction(file, site, own, line);
    return;
  }
  if (file.registrations.has(reference)) return;

  const callee = expr.operands[0]!;
  if (callee.op === 'member' && ADDS_AN_ITEM.test(callee.text)) {
    const channels = channelsOf(file, callee.operands[0]!);
    for (const argument of argumentsOf(site)) putInto(file, channels, argument, line);
    if (channels.length > 0) return;
  }
  // What a library does with a function can't be seen, but it is usually given one in order to call it.
  const author = file.authorOf(reference);
  for (const argument of argumentsOf(site)) {
    if (argument.op === 'lambda') continue;
    for (const { symbol, isInLambda } of handlersIn(file, argument)) {
      if (!isInLambda && symbol !== author) file.link('dispatches', author, symbol, line, 'callback');
    }
  }
}
