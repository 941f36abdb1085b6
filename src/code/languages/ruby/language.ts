import type { Language } from '../language.ts';

export const ruby: Language = {
  name: 'ruby',
  family: 'ruby',
  extensions: ['.rb', '.rake', '.gemspec', '.ru', '.jbuilder', '.builder'],
  interpreters: ['ruby', 'jruby'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};

export const erb: Language = {
  name: 'erb',
  family: ruby.family,
  extensions: ['.erb'],
  loadExtractor: async () => (await import('./erb.ts')).loadExtractor(),
  loadRules: ruby.loadRules,
};
