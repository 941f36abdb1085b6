import type { Language } from '../language.ts';

export const dart: Language = {
  name: 'dart',
  family: 'dart',
  extensions: ['.dart'],
  interpreters: ['dart'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).RULES,
};
