/** What stands where a handler is wanted: a function, a value that serves, a router, or any of these in middleware. */
import type { Expr } from '../../../facts/expr.ts';
import type { Handlers } from '../../handlers.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import { simpleName } from '../../reading/names.ts';
import type { Term } from '../../reading/term.ts';
import { NO_ROW, type Row } from './route-tables.ts';

const MAX_STEPS = 12;
const HANDLER_TYPE = /(?:Handler|Func|Handle|Middleware)$/;
const ROUTER_TYPE = /^(?:ServeMux|Mux|Router|Engine|Echo|App)$/;
const ROUTER_MAKER = /^(?:NewServeMux|NewRouter|NewMux)$/;

function isHandlerType(type: Expr, owner: Definition): boolean {
  const result = type.op === 'tuple' ? (type.operands[0] ?? type) : type;
  return result.op === 'signature' || HANDLER_TYPE.test(simpleName(result, owner.entity.unit));
}

/** A function that returns a handler holds its code. */
function makesHandler(maker: Definition): boolean {
  const { type } = maker.entity.declaration;
  return isHandlerType(type, maker) || maker.types.some(({ definition }) => definition?.kind === 'type');
}

/** The arguments that a call may wrap. A project's function says by its parameters which those are. */
function wrappedBy(call: Call): readonly Term[] {
  const [own] = call.functions;
  if (!own) return call.args;
  const { parameters } = own.entity.declaration;
  return call.args.filter((_, position) => {
    const { type } = parameters[position] ?? parameters.at(-1) ?? {};
    if (type && ROUTER_TYPE.test(simpleName(type, own.entity.unit))) return makesHandler(own);
    return type !== undefined && (isHandlerType(type, own) || ['any', 'typeParameter'].includes(type.text || type.op));
  });
}

const isServingMethod = ({ expr }: Term): boolean => expr.op === 'member' && expr.text === 'ServeHTTP';

function servingMethod(term: Term): Definition | undefined {
  return term.type?.member('ServeHTTP');
}

/** The functions and lambdas that run for a handler, with the middleware that wraps it. */
export function handlersOf(given: Term, row: Row = NO_ROW, steps = 0): Handlers[] {
  const term = row(given);
  const further = (terms: readonly Term[]): Handlers[] => terms.flatMap((next) => handlersOf(next, row, steps + 1));
  if (steps > MAX_STEPS) return [];
  const { frame } = term.place;
  if (term.expr.op === 'lambda') {
    // A wrapper's own lambda serves all its routes, so each goes to the functions that the wrapper was given.
    const given = frame
      ? further(frame.args.filter((argument) => argument !== undefined))
          .flat()
          .filter(Boolean)
      : [];
    return frame ? (given.length > 0 ? given : [frame.owner]) : [term];
  }
  const call = term.ownCall;
  const named = term.named.filter(({ entity }) => entity.isFunction);
  if (named.length > 0) return named;
  if (isServingMethod(term)) return further([term.object]);
  const served = call?.isOwn === false ? undefined : servingMethod(term);
  if (call) {
    // In `limit(10)(next)`, what is called is itself the result of a middleware.
    const makers = call.callee.ownCall?.functions ?? call.functions.filter(makesHandler);
    const isWrapper = !served || call.functions.length === 0;
    const results = served ? [] : call.results.map(servingMethod);
    return [...(isWrapper ? further(wrappedBy(call)) : []), served ?? makers, ...results];
  }
  if (served) return [served];
  if (term.isLambda && term.variables.length > 0) return term.variables;
  return further(term.expr.op === 'tuple' ? term.items : term.steps);
}

/** Whether a function's result is a handler or a router. */
export function returnsHandler(owner: Definition): boolean {
  return owner.entity.isFunction && isHandlerType(owner.entity.declaration.type, owner);
}

/** The keys of the fields through which a struct that serves may hand a request to a router. */
function routerFieldsOf(term: Term): string[] {
  if (!term.type || term.type.kind !== 'class') return [];
  return term.type.members.flatMap((field) => {
    const type = field.kind === 'field' ? simpleName(field.entity.declaration.type, field.entity.unit) : '';
    return (type === 'Handler' || ROUTER_TYPE.test(type)) && !field.types[0]?.definition ? [field.key] : [];
  });
}

export interface Wrapped {
  /** Whatever may be a router. */
  routers: (Term | string)[];
  middleware: Definition[];
}

/** Takes a handler apart, down to the routers that its middleware may wrap. */
export function unwrap(term: Term, found: Wrapped = { routers: [], middleware: [] }, steps = 0): Wrapped {
  const call = term.ownCall;
  if (isServingMethod(term)) return unwrap(term.object, found, steps + 1);
  if (steps > MAX_STEPS || term.expr.op === 'lambda' || term.named.some(({ entity }) => entity.isFunction))
    return found;
  const wrapped = call && call.name !== 'StripPrefix' ? wrappedBy(call) : [];
  const inner = call ? wrapped : term.expr.form || term.expr.op === 'union' ? term.steps : [];
  if (call && wrapped.length > 0)
    found.middleware.push(...(call.callee.ownCall ?? call).functions.filter(makesHandler));
  if (inner.length === 0 || (call && !ROUTER_MAKER.test(call.name) && call.isOwn && !takesHandler(call)))
    found.routers.push(term);
  found.routers.push(...routerFieldsOf(term));
  for (const next of inner) unwrap(next, found, steps + 1);
  return found;
}

/** A middleware's result is no router of its own, but a function that is given options may still make one. */
function takesHandler({ functions }: Call): boolean {
  return functions.some((own) =>
    own.entity.declaration.parameters.some(({ type }) => simpleName(type, own.entity.unit) === 'Handler'),
  );
}

/** Whether a handler only hands requests to a router, whose routes then stand for it. */
export function isRouter(handler: Term, steps = 0): boolean {
  return (
    steps < 3 &&
    unwrap(handler).routers.some((router) => {
      if (typeof router === 'string') return true;
      const call = router.ownCall;
      if (call?.name === 'StripPrefix') return isRouter(call.arg(1), steps + 1);
      if (call && ROUTER_MAKER.test(call.name) && !call.isOwn) return true;
      return (
        router.isA(/\.(?:ServeMux|Mux|Router|Engine|Echo)$/) ||
        (call?.results.some((result) => isRouter(result, steps + 1)) ?? false)
      );
    })
  );
}
