import { javascript } from '../javascript/language.ts';
import type { Language } from '../language.ts';

const TEMPLATE_NAME = /\.(?:component|page)\.html$/;

/** The templates of Angular's components. */
export const angular: Language = {
  name: 'angular',
  family: javascript.family,
  extensions: [],
  matches: (path) => TEMPLATE_NAME.test(path),
  loadExtractor: async () => (await import('./extract.ts')).extractTemplate,
  loadRules: javascript.loadRules,
};
