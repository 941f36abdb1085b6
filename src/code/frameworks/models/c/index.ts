import type { Model } from '../../model.ts';
import { usesKey } from '../../rules.ts';
import { qt } from './qt.ts';

const environment: Model = {
  rules: [usesKey('setting', ['getenv', 'secure_getenv', 'qgetenv', 'qEnvironmentVariable'])],
};

export const models: readonly Model[] = [qt, environment];
