import type { Language } from '../language.ts';

export const graphql: Language = {
  name: 'graphql',
  family: 'graphql',
  extensions: ['.graphql', '.graphqls', '.gql'],
  loadExtractor: async () => (await import('./extract.ts')).extract,
  loadRules: async () => (await import('./rules.ts')).rules,
};
