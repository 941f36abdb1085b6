import type { Language } from '../language.ts';

export const java: Language = {
  name: 'java',
  family: 'jvm',
  extensions: ['.java'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};
