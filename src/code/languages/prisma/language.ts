import { javascript } from '../javascript/language.ts';
import type { Language } from '../language.ts';

/** It is of the family of the scripts that use the client which is generated from it. */
export const prisma: Language = {
  name: 'prisma',
  family: javascript.family,
  extensions: ['.prisma'],
  loadExtractor: async () => (await import('./extract.ts')).extractSchema,
  loadRules: async () => (await import('../data/rules.ts')).rules,
};
