import { expect, test } from 'vitest';
import { indexed } from '../../../../../../test/support/indexed.ts';
import { hopsFor } from '../../../../../../test/support/web.ts';

test('a hook, a client and a caller reach the procedure at their path', async () => {
  const graph = await indexed({
    'server/trpc.ts': `import { initTRPC } from '@trpc/server';
      export const { router, procedure, mergeRouters, createCallerFactory } = initTRPC.create();`,
    'server/posts.ts': `import { procedure, router } from './trpc';
      function store() {}
      const remove = procedure.mutation(() => {});
      export const posts = router({ create: procedure.input(schema).mutation(() => store()), remove, tags: { list: procedure.query(() => {}) } });`,
    'server/root.ts': `import { createCallerFactory, mergeRouters, procedure, router } from './trpc';
      import { posts } from './posts';
      export const appRouter = mergeRouters(router({ post: posts }), router({ create: procedure.mutation(() => {}) }));
      export type AppRouter = typeof appRouter;
      export function seed() { createCallerFactory(appRouter)({}).post.remove(); }`,
    'web/api.ts': `import { createTRPCReact } from '@trpc/react-query';
      import type { AppRouter } from '../server/root';
      export const api = createTRPCReact<AppRouter>();
      export const { useTRPC } = createTRPCContext<AppRouter>();`,
    'web/pages.tsx': `import { api, useTRPC } from './api';
      function Editor() { api.post.create.useMutation(); }
      function Tags() { const trpc = useTRPC(); useQuery(trpc.post.tags.list.queryOptions()); }
      function Lost() { api.post.missing.useQuery(); }`,
  });
  expect(hopsFor(graph, 'rpc')).toEqual([
    'Editor -> posts.create',
    'Tags -> posts.tags.list',
    'seed -> remove resolver',
  ]);
  expect(graph.reaches('Editor', 'store')).toBe(true);
});
