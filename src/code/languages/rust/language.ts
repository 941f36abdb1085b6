import type { Language } from '../language.ts';

export const rust: Language = {
  name: 'rust',
  family: 'rust',
  extensions: ['.rs'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};
