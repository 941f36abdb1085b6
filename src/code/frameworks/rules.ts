/** Rules of the usual shapes, so that a model can be rows of data. */
import type { CallRule, Names } from './model.ts';
import type { Call } from './reading/call.ts';
import type { Term } from './reading/term.ts';

/** An argument: its position, then the keywords that it may have. */
export type Argument = number | readonly [position: number, ...keywords: string[]];

export function argumentOf(call: Call, argument: Argument): Term {
  return typeof argument === 'number' ? call.arg(argument) : call.arg(...argument);
}

/** For a rule's `when`: the call is not known to be of a method of a built-in type, as `map.get(key)` is. */
export function isNoBuiltinMethod({ callees }: Call): boolean {
  return (
    callees.length === 0 || !callees.every(({ function: callee }) => callee?.unit.isBuiltin && callee.kind === 'method')
  );
}

/** The argument names a setting, a message or a template. */
export function usesKey(kind: 'setting' | 'message' | 'render', names: Names, key: Argument = 0): CallRule {
  return { on: 'call', names, run: (site, out) => out[kind](argumentOf(site, key)) };
}
