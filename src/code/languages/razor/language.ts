import { csharp } from '../csharp/language.ts';
import type { Language } from '../language.ts';

export const razor: Language = {
  name: 'razor',
  family: csharp.family,
  extensions: ['.razor', '.cshtml'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: () => csharp.loadRules(),
};
