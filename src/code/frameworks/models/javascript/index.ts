import type { Model } from '../../model.ts';
import { applicationModels } from './application/index.ts';
import { dataModels } from './data/index.ts';
import { webModels } from './web/index.ts';

export const models: readonly Model[] = [...webModels, ...dataModels, ...applicationModels];
