import type { Language } from '../language.ts';

export const python: Language = {
  name: 'python',
  family: 'python',
  extensions: ['.py', '.pyi', '.pyw'],
  interpreters: ['python', 'pypy'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};
