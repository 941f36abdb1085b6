import type { Model } from '../../model.ts';
import { otherKeys } from './other-keys.ts';
import { sqlFiles } from './sql-files.ts';

export const models: readonly Model[] = [sqlFiles, otherKeys];
