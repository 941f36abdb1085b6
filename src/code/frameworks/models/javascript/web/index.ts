import type { Model } from '../../../model.ts';
import { clients } from './clients.ts';
import { fastify } from './fastify.ts';
import { nestControllers, nestModules } from './nest.ts';
import { next, serverActions } from './next.ts';
import { nuxt } from './nuxt.ts';
import { generatedPageTree, pageTables } from './page-tables.ts';
import { restangular } from './restangular.ts';
import { routeModules } from './route-modules.ts';
import { routerCalls } from './router-calls.ts';
import { svelteKit } from './sveltekit.ts';
import { trpc, trpcCallers } from './trpc.ts';

export const webModels: readonly Model[] = [
  routerCalls,
  fastify,
  nestControllers,
  nestModules,
  next,
  serverActions,
  nuxt,
  svelteKit,
  routeModules,
  pageTables,
  generatedPageTree,
  clients,
  restangular,
  trpc,
  trpcCallers,
];
