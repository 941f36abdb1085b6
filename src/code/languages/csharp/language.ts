import type { Language } from '../language.ts';

export const csharp: Language = {
  name: 'csharp',
  family: 'csharp',
  extensions: ['.cs', '.csx'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};
