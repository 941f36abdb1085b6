import type { Model } from '../../model.ts';

export const models: readonly Model[] = [];
