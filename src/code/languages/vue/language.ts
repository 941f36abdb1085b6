import { javascript } from '../javascript/language.ts';
import type { Language } from '../language.ts';

export const vue: Language = {
  name: 'vue',
  family: javascript.family,
  extensions: ['.vue'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: javascript.loadRules,
};
