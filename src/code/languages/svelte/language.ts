import { javascript } from '../javascript/language.ts';
import type { Language } from '../language.ts';

export const svelte: Language = {
  name: 'svelte',
  family: javascript.family,
  extensions: ['.svelte'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: javascript.loadRules,
};
