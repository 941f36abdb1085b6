import type { Language } from '../language.ts';

export const c: Language = {
  name: 'c',
  family: 'c',
  extensions: ['.c', '.h'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor('c'),
  loadRules: async () => (await import('./rules.ts')).rules,
};
