import type { Language } from '../language.ts';

export const php: Language = {
  name: 'php',
  family: 'php',
  extensions: ['.php', '.phtml'],
  interpreters: ['php'],
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadRules: async () => (await import('./rules.ts')).rules,
};

export const blade: Language = {
  name: 'blade',
  family: php.family,
  extensions: [],
  matches: (path) => path.endsWith('.blade.php'),
  loadExtractor: async () => (await import('./blade.ts')).loadExtractor(),
  loadRules: php.loadRules,
};

/** Routes that are written in YAML name PHP's classes, and so belong to its family. */
export const phpRouting: Language = {
  name: 'routing',
  family: php.family,
  extensions: [],
  matches: (path) => /(?:^|\/)config\/rout(?:es|ing)(?:[_/][\w/.-]+)?\.ya?ml$/.test(path),
  loadExtractor: async () => (await import('./routing-file.ts')).extractRoutingFile,
  loadRules: php.loadRules,
};
