/** Libraries that keep what a server said: TanStack Query, and Redux Toolkit with its RTK Query. */
import { pascalCase } from '../../../../../base/inflections.ts';
import type { Halves } from '../../../halves.ts';
import { type CallRule, defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { isFunction } from '../web/functions.ts';
import { callProcedure } from '../web/trpc.ts';
import { inProjectsWith } from './dependencies.ts';
import { entriesOf, returnedBy, siteOf } from './values.ts';

const MAKES_MUTATION = /^(?:use|create|inject)Mutation$/;
const MAKES_QUERY = /^(?:use|create|inject)(?:Suspense)?(?:Infinite)?Query$/;
const MAKES_OPTIONS = /^(?:mutation|query|infiniteQuery)Options$/;
const OUTCOMES = ['onMutate', 'onSuccess', 'onError', 'onSettled'];
/** It captures the name of an endpoint. */
const ENDPOINT_HOOK = /^use(?:Lazy)?(\w+?)(?:InfiniteQuery|Query|Mutation)$/;
const ENDPOINT_FUNCTIONS = ['query', 'queryFn', 'transformResponse', 'onQueryStarted', 'onCacheEntryAdded'];

/** The function may be an option or, in earlier versions, an argument. tRPC makes it out of a procedure. */
function runFunctionOf(made: Call, key: string, reason: string, out: Halves): void {
  const given = made.args.length === 1 ? [made.arg(0), ...returnedBy(made.arg(0))] : made.args;
  const ofProcedure = given.flatMap(({ calls }) => calls).filter(({ name }) => MAKES_OPTIONS.test(name));
  for (const { receiver } of [made, ...ofProcedure]) callProcedure(receiver, out);

  const options = [...given, ...ofProcedure.flatMap(({ args }) => args)];
  const main = options.map((option) => option.field(key)).find(({ exists }) => exists) ?? made.args.find(isFunction);
  if (main && !main.isLambda) out.dispatchClosure(main, reason);
  const outcomes = options.flatMap((option) => OUTCOMES.map((outcome) => option.field(outcome)));
  out.dispatch(
    outcomes.filter(({ isLambda }) => !isLambda),
    'callback',
  );
}

function runs(names: readonly string[], maker: RegExp, key: string, reason: string): CallRule {
  return {
    on: 'call',
    names,
    run({ callee }, out) {
      for (const made of callee.object.calls)
        if (maker.test(made.name) && !made.isOwn) runFunctionOf(made, key, reason, out);
    },
  };
}

export const tanstackQuery: Model = defineModel({
  ...inProjectsWith([/^@tanstack\/\w+-query/, 'react-query']),
  rules: [
    runs(['mutate', 'mutateAsync'], MAKES_MUTATION, 'mutationFn', 'mutation'),
    runs(['refetch', 'fetchNextPage'], MAKES_QUERY, 'queryFn', 'query'),
  ],
});

const endpointChannels = (api: Term, endpoint: string): string[] =>
  api.definitions.map(({ key }) => `endpoint:${key}.${pascalCase(endpoint)}`);

/** Each endpoint becomes a function, which its hooks reach and which makes the request. */
function declareEndpoints(site: Site, out: Halves): void {
  const api = [site, ...site.receiver.chain].find(({ name }) => name === 'createApi');
  const base = api
    ?.option('baseQuery')
    .calls.map((call) => call.option('baseUrl'))
    .find(({ exists }) => exists);
  // The functions of `endpoints` are declared, so their calls are in the file's bodies under its name.
  const definer = site.option('endpoints').named[0];
  const sites = (definer ? out.sitesOf(definer) : []).filter(({ name }) =>
    /^(?:query|mutation|infiniteQuery)$/.test(name),
  );
  [...entriesOf(site.option('endpoints'))].forEach(([name, value], position) => {
    const options = value.call?.arg(0);
    const here = out.at(siteOf(value) ?? sites[position]);
    const endpoint = options && here.declare('function', name);
    if (!endpoint) return;
    const own = here.from(endpoint);
    own.receive(`endpoint:${site.author.key}.${pascalCase(name)}`, endpoint);
    own.dispatch(
      ENDPOINT_FUNCTIONS.map((key) => options.field(key)),
      'callback',
    );
    for (const request of options.field('query').exists ? returnedBy(options.field('query')) : []) {
      own.request({ method: request.field('method').exact ?? 'GET', url: request.field('url').or(request), base });
    }
  });
}

export const reduxToolkit: Model = defineModel({
  ...inProjectsWith(['@reduxjs/toolkit']),
  rules: [
    { on: 'call', names: ['createApi', 'injectEndpoints'], run: declareEndpoints },
    {
      on: 'call',
      names: ENDPOINT_HOOK,
      run({ callee }, out) {
        const hook = callee.trail.findLast(({ expr }) => expr.op === 'member' && ENDPOINT_HOOK.test(expr.text));
        if (hook) out.send(endpointChannels(hook.object, ENDPOINT_HOOK.exec(hook.name)![1]!), 'query');
      },
    },
    {
      on: 'call',
      names: ['initiate', 'useQuery', 'useLazyQuery', 'useMutation'],
      run({ receiver }, out) {
        if (receiver.object.name === 'endpoints')
          out.send(endpointChannels(receiver.object.object, receiver.name), 'query');
      },
    },
    {
      on: 'call',
      names: ['createAsyncThunk', 'createAction'],
      run: (site, out) => out.send(`action:${site.author.key}`, `event ${site.arg(0).exact ?? site.author.name}`),
    },
    {
      on: 'call',
      names: ['addCase'],
      run(site, out) {
        const [action, reducer] = [site.arg(0), site.arg(1)];
        const isStage = /^(?:pending|fulfilled|rejected)$/.test(action.name);
        const [creator] = (isStage ? action.object : action).variables;
        const name = `${creator?.name}${isStage ? `.${action.name}` : ''} reducer`;
        if (creator) out.receive(`action:${creator.key}`, reducer, { name });
      },
    },
  ],
});
