import type { Model } from '../../model.ts';
import { activeRecordTables } from './active-record-tables.ts';
import { activeRecord } from './active-record.ts';
import { environment } from './environment.ts';
import { jobs } from './jobs.ts';
import { rack } from './rack.ts';
import { rackTests, railsRequests } from './rails-requests.ts';
import { railsRoutes } from './rails-routes.ts';
import { railsViews } from './rails-views.ts';

export const models: readonly Model[] = [
  railsRoutes,
  railsRequests,
  rackTests,
  railsViews,
  activeRecordTables,
  activeRecord,
  jobs,
  rack,
  environment,
];
