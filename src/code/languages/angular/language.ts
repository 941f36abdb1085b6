import { javascript } from '../javascript/language.ts';
import type { Language } from '../language.ts';

const TEMPLATE_NAME = /(?:\.(?:component|page)|(?:^|\/)src\/app\/(?!(?:.*\/)?(?:templates|static|views)\/).*)\.html$/;
const TEMPLATE_SYNTAX =
  /\s(?:\*ng[A-Z]\w+|\([a-z][\w.]*\)|\[\(?[a-z][\w.-]*\)?\])="|^\s*@(?:if|for|switch) \(.*\{$|<(?:router-outlet|ng-content)\b/m;

/** The templates of Angular's components. */
export const angular: Language = {
  name: 'angular',
  family: javascript.family,
  extensions: ['.html'],
  matches: (path) => TEMPLATE_NAME.test(path),
  claims: (text) => TEMPLATE_SYNTAX.test(text),
  loadExtractor: async () => (await import('./extract.ts')).extractTemplate,
  loadRules: javascript.loadRules,
};
