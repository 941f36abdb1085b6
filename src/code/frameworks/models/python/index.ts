import type { Model } from '../../model.ts';
import { decoratedRoutes } from './decorated-routes.ts';
import { djangoRest } from './django-rest.ts';
import { djangoUrls, urlPatterns } from './django-urls.ts';
import { fastapi } from './fastapi.ts';
import { blueprintMounts, flask } from './flask.ts';
import { httpClients } from './http-clients.ts';

export const models: readonly Model[] = [
  djangoUrls,
  urlPatterns,
  djangoRest,
  decoratedRoutes,
  flask,
  blueprintMounts,
  fastapi,
  httpClients,
];
