import type { Model } from '../../model.ts';
import { configuration } from './configuration.ts';
import { controllers } from './controllers.ts';
import { azureFunctions, fastEndpoints, minimalApis } from './endpoints.ts';
import { entityAccess } from './entity-access.ts';
import { entityTables } from './entity-tables.ts';
import { hosting } from './hosting.ts';
import { httpClients } from './http-clients.ts';
import { messages } from './messages.ts';
import { blazor, razorPages } from './pages.ts';
import { signalR } from './signalr.ts';
import { views } from './views.ts';

/** None is tied to an import, since a C# file gets most of its namespaces from its project. */
export const models: readonly Model[] = [
  controllers,
  minimalApis,
  fastEndpoints,
  azureFunctions,
  views,
  razorPages,
  blazor,
  httpClients,
  entityTables,
  entityAccess,
  messages,
  signalR,
  hosting,
  configuration,
];
