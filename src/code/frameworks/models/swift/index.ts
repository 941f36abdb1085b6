import type { Model } from '../../model.ts';
import { environment } from './environment.ts';

export const models: readonly Model[] = [environment];
