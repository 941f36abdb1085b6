import type { Language } from '../language.ts';

export const swift: Language = {
  name: 'swift',
  family: 'swift',
  extensions: ['.swift'],
  interpreters: ['swift'],
  isSlowToCompile: true,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};
