import type { Model } from '../../model.ts';
import { actix } from './actix.ts';
import { axum } from './axum.ts';
import { diesel, dieselSchema } from './diesel.ts';
import { requests } from './requests.ts';
import { rocketLists, routeAttributes } from './route-attributes.ts';
import { seaOrm } from './sea-orm.ts';
import { environment } from './settings.ts';
import { askama, templates } from './templates.ts';
import { joinedTexts } from './texts.ts';

export const models: readonly Model[] = [
  axum,
  actix,
  routeAttributes,
  rocketLists,
  requests,
  diesel,
  dieselSchema,
  seaOrm,
  environment,
  askama,
  templates,
  joinedTexts,
];
