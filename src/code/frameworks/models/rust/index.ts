import type { Model } from '../../model.ts';
import { actix } from './actix.ts';
import { axum } from './axum.ts';
import { rocketLists, routeAttributes } from './route-attributes.ts';

export const models: readonly Model[] = [axum, actix, routeAttributes, rocketLists];
