import type { Model } from '../../model.ts';
import { doctrine } from './doctrine.ts';
import { eloquent } from './eloquent.ts';
import { entryPoints } from './entry-points.ts';
import { laravelContainer } from './laravel-container.ts';
import { laravelKeys } from './laravel-keys.ts';
import { laravelMigrations } from './laravel-migrations.ts';
import { laravelRoutes } from './laravel-routes.ts';
import { laravelViews } from './laravel-views.ts';
import { messages } from './messages.ts';
import { addresses, httpTests } from './requests.ts';
import { symfony } from './symfony.ts';

export const models: readonly Model[] = [
  laravelRoutes,
  laravelViews,
  laravelKeys,
  laravelContainer,
  laravelMigrations,
  eloquent,
  symfony,
  doctrine,
  addresses,
  httpTests,
  messages,
  entryPoints,
];
