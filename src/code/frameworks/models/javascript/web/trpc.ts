/** tRPC. Both sides name a procedure by the variable that it is written in, and its path within that variable's value. */
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Definition } from '../../../reading/definition.ts';
import { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { importedFile, resultsOf } from './functions.ts';
import { exportOf } from './packages.ts';

const RESOLVERS = ['query', 'mutation', 'subscription'];
const CALLS =
  /^(?:use(?:Suspense|Prefetch)?(?:Infinite)?Query|useMutation|useSubscription|query|mutate|subscribe|(?:pre)?fetch(?:Infinite)?|ensureData|(?:query|infiniteQuery|mutation|subscription)Options)$/;
const MAX_STEPS = 16;

const channelOf = (holder: Definition, path: readonly string[]): string => `rpc:${holder.key} ${path.join('.')}`;

function procedureIn({ ownCall }: Term): Call | undefined {
  return ownCall && RESOLVERS.includes(ownCall.name) && ownCall.args.length === 1 && ownCall.receiver.exists
    ? ownCall
    : undefined;
}

/** A router is an object of procedures and routers, which a call may wrap or merge with others. */
function partsOf(router: Term): readonly Term[] {
  const { op, form, operands } = router.expr;
  if (form) return [router.part(form)];
  if (op === 'record') return operands.flatMap((entry) => (entry.text === '...' ? router.part(entry.operands[0]) : []));
  return router.ownCall?.args ?? [];
}

function declareProcedures(value: Term, holder: Definition, path: readonly string[], out: Halves, steps = 0): void {
  const procedure = procedureIn(value);
  if (procedure) {
    const name = [holder.name, ...path].join('.');
    const here = out.at(Site.of(procedure));
    here.receive(channelOf(holder, path), procedure.arg(0), { name: path.length > 0 ? name : `${name} resolver` });
    here.entry(procedure.arg(0));
  } else if (steps < MAX_STEPS && value.place.budget.steps-- > 0) {
    for (const part of partsOf(value)) declareProcedures(part, holder, path, out, steps + 1);
    for (const { op, text, operands } of value.expr.form ? [] : value.expr.operands) {
      if (op === 'named' && text !== '...')
        declareProcedures(value.part(operands[0]), holder, [...path, text], out, steps + 1);
    }
  }
}

interface Position {
  holder: Definition;
  path: readonly string[];
}

/** The channel of the procedure that lies at `rest` below a router. */
function find(value: Term, at: Position, rest: readonly string[], steps = 0): string | undefined {
  if (steps > 2 * MAX_STEPS || value.place.budget.steps-- <= 0) return undefined;
  if (procedureIn(value)) return rest.length === 0 ? channelOf(at.holder, at.path) : undefined;
  const isLazy = value.ownCall?.name === 'lazy';
  const holder = isLazy ? exportOf(importedFile(value), 'default') : value.variables[0];
  if (holder) return find(holder.value, { holder, path: [] }, rest, steps + 1);
  const entry = value.expr.form
    ? undefined
    : value.expr.operands.findLast(({ op, text }) => op === 'named' && text === rest[0]);
  if (entry)
    return find(value.part(entry.operands[0]), { ...at, path: [...at.path, entry.text] }, rest.slice(1), steps + 1);
  return partsOf(value).reduce<string | undefined>(
    (found, part) => found ?? find(part, at, rest, steps + 1),
    undefined,
  );
}

/** The variable behind a type such as `typeof appRouter`. */
function routerBehind(type: Term, steps = 0): Definition | undefined {
  const { op, operands } = type.expr;
  const [named] = (op === 'instance' ? type.part(operands[0]) : type).named;
  return named?.kind === 'type' && steps < MAX_STEPS ? routerBehind(named.value, steps + 1) : named;
}

/** The router that a client was made for: `createClient<AppRouter>()` or `createCallerFactory(appRouter)`. */
function routerOf(client: Term, steps = 0): Definition | undefined {
  if (steps > MAX_STEPS || client.place.budget.steps-- <= 0) return undefined;
  const { op, operands } = client.expr;
  if (op === 'specialised') return routerBehind(client.part(operands[1]));
  const call = client.ownCall;
  if (call?.name === 'createCallerFactory') return call.arg(0).variables[0];
  if (call?.name === 'createCaller' && call.receiver.variables[0]) return call.receiver.variables[0];
  const inner = op === 'call' || op === 'member' ? [client.part(operands[0])] : [];
  const sources = [...client.steps, ...(call ? resultsOf(call.callee) : []), ...inner];
  return sources.reduce<Definition | undefined>((found, source) => found ?? routerOf(source, steps + 1), undefined);
}

/** `api.post.create.useMutation()`, and on a server `api.post.create()`. */
export function callProcedure(chain: Term, out: Halves): void {
  const path: string[] = [];
  let client = chain;
  for (; client.expr.op === 'member'; client = client.part(client.expr.operands[0])) path.unshift(client.expr.text);
  const holder = path.length > 0 ? routerOf(client) : undefined;
  if (!holder) return;
  // The client may itself be a member, as in `this.trpc` and `utils.client`.
  const channels = [path, path.slice(1)].map((rest) => find(holder.value, { holder, path: [] }, rest));
  out.send(channels.find(Boolean), 'rpc');
}

export const trpc: Model = defineModel({
  libraries: [/trpc|[pP]rocedure/],
  rules: [
    {
      on: 'result',
      run(value, owner, out) {
        if (!owner.entity.isFunction) declareProcedures(value, owner, [], out);
      },
    },
    { on: 'call', names: CALLS, run: (site, out) => callProcedure(site.receiver, out) },
  ],
});

/** A call through a caller has the procedure's own name, so only the files that import one are read. */
export const trpcCallers: Model = defineModel({
  appliesIn: (file) => file.imports([/trpc/]),
  rules: [
    {
      on: 'call',
      run(site, out) {
        if (!CALLS.test(site.name) && site.receiver.expr.op === 'member') callProcedure(site.callee, out);
      },
    },
  ],
});
