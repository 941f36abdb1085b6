import type { Model } from '../../model.ts';
import { decoratedRoutes } from './decorated-routes.ts';
import { djangoConventions } from './django-conventions.ts';
import { djangoQueries } from './django-queries.ts';
import { djangoQuerySets } from './django-querysets.ts';
import { djangoRest } from './django-rest.ts';
import { djangoSignals } from './django-signals.ts';
import { djangoTables } from './django-tables.ts';
import { djangoUrls, urlPatterns } from './django-urls.ts';
import { fastapi } from './fastapi.ts';
import { blueprintMounts, flask } from './flask.ts';
import { httpClients } from './http-clients.ts';
import { jobs } from './jobs.ts';
import { settings, templates, translations } from './keys.ts';
import { pydantic } from './pydantic.ts';
import { sqlalchemyQueries } from './sqlalchemy-queries.ts';
import { alembic, sqlalchemyTables } from './sqlalchemy-tables.ts';

export const models: readonly Model[] = [
  djangoUrls,
  urlPatterns,
  djangoRest,
  decoratedRoutes,
  flask,
  blueprintMounts,
  fastapi,
  httpClients,
  djangoTables,
  djangoQuerySets,
  djangoQueries,
  djangoSignals,
  djangoConventions,
  sqlalchemyTables,
  sqlalchemyQueries,
  alembic,
  pydantic,
  jobs,
  settings,
  templates,
  translations,
];
