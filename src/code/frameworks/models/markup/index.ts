import type { Model } from '../../model.ts';
import { addresses } from './addresses.ts';
import { composition } from './composition.ts';
import { fields } from './fields.ts';
import { helpers } from './helpers.ts';

export const models: readonly Model[] = [composition, addresses, helpers, fields];
