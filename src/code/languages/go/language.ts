import type { Language } from '../language.ts';

export const go: Language = {
  name: 'go',
  family: 'go',
  extensions: ['.go'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};
