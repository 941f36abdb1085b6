import type { Model } from '../../../model.ts';
import { nestEvents } from './events.ts';
import { injection } from './injection.ts';
import { bull, namedJobs, schedules } from './jobs.ts';
import { reduxToolkit, tanstackQuery } from './queries.ts';
import { configuration, environment, environmentModules, environmentSchemas } from './settings.ts';
import { texts, translators } from './texts.ts';

export const applicationModels: readonly Model[] = [
  injection,
  tanstackQuery,
  reduxToolkit,
  bull,
  namedJobs,
  schedules,
  nestEvents,
  environment,
  configuration,
  environmentSchemas,
  environmentModules,
  texts,
  translators,
];
