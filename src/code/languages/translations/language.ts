import { translationAt } from '../../files/translations.ts';
import type { Language } from '../language.ts';

export const translations: Language = {
  name: 'translations',
  family: 'data',
  extensions: [],
  matches: (path) => translationAt(path) !== undefined,
  loadExtractor: async () => (await import('./extract.ts')).extractMessages,
  loadRules: async () => (await import('../data/rules.ts')).rules,
};
