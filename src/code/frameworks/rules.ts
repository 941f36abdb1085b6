/** Rules of the usual shapes, so that a model can be rows of data. */
import type { CallRule, Names, ValueRule } from './model.ts';
import type { Call } from './reading/call.ts';
import type { Term } from './reading/term.ts';

/** An argument: its position, then the keywords that it may have. */
export type Argument = number | readonly [position: number, ...keywords: string[]];

export function argumentOf(call: Call, argument: Argument): Term {
  return typeof argument === 'number' ? call.arg(argument) : call.arg(...argument);
}

/** `Router()`: the call makes a router, perhaps with a prefix. */
export function makesRouter(names: Names, prefix?: Argument): CallRule {
  return {
    on: 'call',
    names,
    run: (site, out) => out.router({ prefix: prefix === undefined ? '' : argumentOf(site, prefix) }),
  };
}

/** `client.get(url)`: the name is the method, unless an argument or a text gives it. */
export function requests(names: Names, url: Argument = 0, method?: Argument | string): CallRule {
  return {
    on: 'call',
    names,
    run(site, out) {
      const given = typeof method === 'string' || method === undefined ? method : argumentOf(site, method);
      out.request({ method: given ?? site.name, url: argumentOf(site, url) });
    },
  };
}

/** The argument names a setting, a message or a template. */
export function usesKey(kind: 'setting' | 'message' | 'render', names: Names, key: Argument = 0): CallRule {
  return { on: 'call', names, run: (site, out) => out[kind](argumentOf(site, key)) };
}

/** `inject(X)` or `get<X>()`: the result is an instance of the class that is named. */
export function givesNamedType(names: Names, type: Argument = 0): ValueRule {
  return {
    on: 'value',
    names,
    run: (call) => (call.typeArgs[0] ?? argumentOf(call, type).types.find(({ definition }) => definition))?.instance,
  };
}
