import type { Language } from '../language.ts';

const script: Pick<Language, 'family' | 'loadExtractor' | 'loadRules'> = {
  family: 'javascript',
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./link/rules.ts')).rules,
};

export const typescript: Language = {
  ...script,
  name: 'typescript',
  extensions: ['.ts', '.mts', '.cts'],
  interpreters: ['tsx', 'ts', 'deno', 'bun'],
};

export const tsx: Language = { ...script, name: 'tsx', extensions: ['.tsx'] };

export const javascript: Language = {
  ...script,
  name: 'javascript',
  extensions: ['.js', '.mjs', '.cjs'],
  interpreters: ['node', 'nodejs', 'zx'],
};

export const jsx: Language = { ...script, name: 'jsx', extensions: ['.jsx'] };
