import type { Language } from '../language.ts';

export const protobuf: Language = {
  name: 'protobuf',
  family: 'protobuf',
  extensions: ['.proto'],
  loadExtractor: async () => (await import('./extract.ts')).extract,
  loadRules: async () => (await import('./rules.ts')).rules,
};
