/**
 * A send on a channel reaches those who receive from it. A channel is known by the slots that hold it: locals, fields,
 * variables, parameters and results.
 *
 * Two slots hold the same channel if both got it from a common origin. So a receiver is forwarded up to each origin, and
 * from there down to each slot that was given it. Two channels that are only passed to the same function stay apart.
 */
import { type Expr, member } from '../../facts/expr.ts';
import type { Reference } from '../../facts/reference.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import type { FileLinking } from '../../linker/file-linking.ts';
import type { Entity } from '../../linker/unit.ts';
import { builtinName, entitiesOf } from '../../linker/value.ts';
import { isChannelType, Operation, RANGE_KEY, Special } from './conventions.ts';
import { implementedBy } from './interfaces.ts';

const MAX_STEPS = 6;

const upward = (slot: string): string => `${slot}<-`;
const downward = (slot: string): string => `${slot}->`;
const parameterSlot = (owner: Entity, position: number): string => `${owner.key}(${position})`;
const resultSlot = (owner: Entity): string => `${owner.key}()`;

/** A collection of channels counts as one slot. */
function slotsOf(file: FileLinking, expr: Expr, steps = 0): string[] {
  const { linker, unit } = file;
  if (steps > MAX_STEPS) return [];
  const through = (inner: Expr): string[] => slotsOf(file, inner, steps + 1);
  const { op, text, form, operands } = expr;
  if (form) return through(form);
  if (op === 'parameter') return [parameterSlot(unit.entity(expr.at), expr.position)];
  if (op === 'special' && text === Special.Local) return [`${unit.entity(expr.at).key}:${operands[0]!.text}`];
  if (op === 'union' || op === 'tuple') return operands.flatMap(through);
  if (op === 'element' || op === 'index' || text === RANGE_KEY) return through(operands[0]!);
  const named = entitiesOf(evaluate(linker, op === 'call' ? operands[0]! : expr, unit));
  return named.flatMap((entity) => {
    if (entity.unit.isBuiltin) return [];
    if (op === 'call') return entity.isFunction ? [resultSlot(entity)] : [];
    return entity.isData ? [entity.key] : [];
  });
}

function flow({ ends }: FileLinking, sources: readonly string[], slots: readonly string[], line: number): void {
  for (const source of sources) {
    for (const slot of slots) {
      ends.push(
        { role: 'forwards', channel: upward(slot), into: upward(source), line },
        { role: 'forwards', channel: upward(slot), into: downward(source), line },
        { role: 'forwards', channel: downward(source), into: downward(slot), line },
      );
    }
  }
}

function isChannel({ linker, unit }: FileLinking, expr: Expr): boolean {
  return builtinName(valueOf(linker, expr, unit)) === 'chan';
}

function linkOperation(file: FileLinking, reference: Reference): void {
  const { line, expr } = reference;
  const [operation, label] = expr.operands;
  if (operation!.text !== Operation.Send && operation!.text !== Operation.Receive) return;
  const channel = operation!.operands[0]!;
  if (!isChannel(file, channel)) return;
  const symbol = file.authorOf(reference);
  for (const slot of slotsOf(file, channel)) {
    if (label) file.ends.push({ role: 'sends', channel: downward(slot), symbol, line, reason: `event ${label.text}` });
    else for (const way of [upward, downward]) file.ends.push({ role: 'receives', channel: way(slot), symbol, line });
  }
}

function linkStore(file: FileLinking, { place, expr, line }: Reference): void {
  const value = expr.op === 'record' ? expr.operands[0]! : expr;
  if (!isChannel(file, value)) return;
  const slot = value === expr ? place : member(place, value.text);
  flow(file, slotsOf(file, value === expr ? value : value.operands[0]!), slotsOf(file, slot), line);
}

function linkArguments(file: FileLinking, { expr, line }: Reference, targets: readonly Entity[]): void {
  for (const target of targets) {
    target.declaration.parameters.forEach(({ type }, position) => {
      const argument = isChannelType(type) && expr.operands[position + 1];
      if (argument) flow(file, slotsOf(file, argument), [parameterSlot(target, position)], line);
    });
  }
}

/** A channel that passes through an interface's method passes through those that implement it. */
function linkImplementation(file: FileLinking, method: Entity): void {
  const { type, parameters } = method.declaration;
  const positions = parameters.flatMap((parameter, position) => (isChannelType(parameter.type) ? [position] : []));
  if (positions.length === 0 && !isChannelType(type)) return;
  for (const contract of implementedBy(file.linker, method)) {
    if (isChannelType(type)) flow(file, [resultSlot(method)], [resultSlot(contract)], 0);
    for (const at of positions) flow(file, [parameterSlot(contract, at)], [parameterSlot(method, at)], 0);
  }
}

export function linkChannels(file: FileLinking): void {
  file.references.forEach((reference, index) => {
    if (reference.kind === 'notation') linkOperation(file, reference);
    else if (reference.kind === 'store') linkStore(file, reference);
    else if (reference.kind === 'call') linkArguments(file, reference, file.targets[index]!);
  });
  file.unit.declarations.forEach(({ kind }, index) => {
    if (kind === 'method') linkImplementation(file, file.unit.entity(index));
  });
}
