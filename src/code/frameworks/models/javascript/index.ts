import type { Model } from '../../model.ts';
import { webModels } from './web/index.ts';

export const models: readonly Model[] = [...webModels];
