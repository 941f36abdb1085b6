import { valueKey } from '../compare.ts';
import type { Accumulator } from '../functions/aggregates.ts';
import type { StepOf } from '../semantics/steps.ts';
import type { Aggregation } from '../semantics/terms.ts';
import { Node, type Value } from '../values.ts';
import { ENTRY_BYTES, sizeOf } from './budget.ts';
import { sizeOfRow } from './row-buffer.ts';
import type { Compiler, Operator, Run } from './run.ts';
import { checkArgumentTypes } from './terms.ts';

const BYTES_PER_ACCUMULATOR = 2 * ENTRY_BYTES;

type Key = string | number;

interface RunningAggregate {
  accumulator: Accumulator;
  seen: Set<Key> | undefined;
}

/** A lone node, the commonest key, needs no text. */
function keyOf(values: readonly Value[]): Key {
  if (values.length !== 1) return valueKey(values);
  const value = values[0]!;
  return value instanceof Node ? value.id : valueKey(value);
}

function sizeOfKey(key: Key): number {
  return ENTRY_BYTES + (typeof key === 'string' ? key.length : 0);
}

export function compileDistinct({ slots }: StepOf<'distinct'>): Operator {
  return (input) => (run, sink) => {
    const seen = new Set<Key>();
    let bytes = 0;
    input(run, () => {
      const key = keyOf(slots.map((slot) => run.row[slot]!));
      if (seen.has(key)) return true;
      bytes += run.budget.hold(sizeOfKey(key));
      seen.add(key);
      return sink();
    });
    run.budget.release(bytes);
  };
}

/** The function adds the current row to an aggregate, and gives the bytes that this took. */
function compileAggregation(
  compiler: Compiler,
  { aggregate, operands }: Aggregation,
): (run: Run, running: RunningAggregate) => number {
  const [first, second] = operands.map(compiler.term);
  const takesAnything = aggregate.inputs.flat().join() === 'ANY';
  return (run, { accumulator, seen }) => {
    const value = first!(run);
    if (value === null) return 0;
    let bytes = aggregate.keepsValues ? sizeOf(value) : 0;
    if (seen) {
      const key = keyOf([value]);
      if (seen.has(key)) return 0;
      seen.add(key);
      bytes += sizeOfKey(key);
    }
    if (!takesAnything) checkArgumentTypes(aggregate, [value]);
    accumulator.add(value, second?.(run) ?? null);
    return run.budget.hold(bytes);
  };
}

export function compileAggregate(compiler: Compiler, { keys, aggregations }: StepOf<'aggregate'>): Operator {
  const keyParts = keys.map(({ term }) => compiler.term(term));
  const adders = aggregations.map((aggregation) => compileAggregation(compiler, aggregation));
  return (input) => (run, sink) => {
    const { row, budget } = run;
    const groups = new Map<Key, { values: Value[]; aggregates: RunningAggregate[] }>();
    let bytes = 0;
    const aggregatesFor = (values: Value[]): RunningAggregate[] => {
      const key = keyOf(values);
      const known = groups.get(key);
      if (known) return known.aggregates;
      bytes += budget.hold(sizeOfKey(key) + sizeOfRow(values, undefined) + aggregations.length * BYTES_PER_ACCUMULATOR);
      const aggregates = aggregations.map(({ aggregate, isDistinct }) => ({
        accumulator: aggregate.start(budget),
        seen: isDistinct ? new Set<Key>() : undefined,
      }));
      groups.set(key, { values, aggregates });
      return aggregates;
    };

    // With no keys there is one group, even of no rows.
    const only = keys.length === 0 ? aggregatesFor([]) : undefined;
    input(run, () => {
      const aggregates = only ?? aggregatesFor(keyParts.map((part) => part(run)));
      for (let at = 0; at < adders.length; at++) bytes += adders[at]!(run, aggregates[at]!);
      return true;
    });
    // What goes on from here is counted by whatever keeps it.
    budget.release(bytes);
    for (const { values, aggregates } of groups.values()) {
      keys.forEach(({ slot }, at) => (row[slot] = values[at]!));
      aggregations.forEach(({ slot }, at) => (row[slot] = aggregates[at]!.accumulator.result()));
      if (!sink()) break;
    }
  };
}
