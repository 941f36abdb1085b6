import type { Language } from '../language.ts';

export const kotlin: Language = {
  name: 'kotlin',
  family: 'jvm',
  extensions: ['.kt', '.kts'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};
