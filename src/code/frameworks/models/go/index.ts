import type { Model } from '../../model.ts';
import { buses } from './buses.ts';
import { chi } from './chi.ts';
import { echo } from './echo.ts';
import { fiber } from './fiber.ts';
import { gin } from './gin.ts';
import { gorilla } from './gorilla.ts';
import { gorm, gormModels } from './gorm.ts';
import { asynq, cron } from './jobs.ts';
import { netHttp } from './net-http.ts';
import { otherRouters } from './other-routers.ts';
import { environment, viper } from './settings.ts';
import { sqlc, squirrel } from './sql-builders.ts';
import { ownRenderers, templates } from './templates.ts';

export const models: readonly Model[] = [
  netHttp,
  gin,
  echo,
  chi,
  gorilla,
  fiber,
  otherRouters,
  gorm,
  gormModels,
  squirrel,
  sqlc,
  environment,
  viper,
  templates,
  ownRenderers,
  cron,
  asynq,
  buses,
];
