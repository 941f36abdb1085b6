import type { Model } from '../../model.ts';
import { container } from './container.ts';
import { entities } from './entities.ts';
import { events } from './events.ts';
import { exposed } from './exposed.ts';
import { httpClients, restTemplates, testClients } from './http-clients.ts';
import { jaxRs } from './jax-rs.ts';
import { ktor, ktorServer } from './ktor.ts';
import { entityManagers, repositories } from './repositories.ts';
import { springFunctions } from './spring-functions.ts';
import { springControllers, springWeb, templateEngines } from './spring-web.ts';

export const models: readonly Model[] = [
  springControllers,
  springWeb,
  springFunctions,
  templateEngines,
  jaxRs,
  ktorServer,
  ktor,
  httpClients,
  restTemplates,
  testClients,
  entities,
  repositories,
  entityManagers,
  exposed,
  events,
  container,
];
