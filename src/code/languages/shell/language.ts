import type { Language } from '../language.ts';

export const shell: Language = {
  name: 'shell',
  family: 'shell',
  extensions: ['.sh', '.bash', '.zsh', '.ksh'],
  interpreters: ['sh', 'bash', 'zsh', 'ksh', 'dash', 'ash'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};
