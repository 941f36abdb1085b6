import type { Language } from '../language.ts';

const loadRules: Language['loadRules'] = async () => (await import('../data/rules.ts')).rules;
const CHANGELOG = /(?:change-?(?:log|set)s?|liquibase)\b.*\.(?:xml|ya?ml|json)$/i;

export const sql: Language = {
  name: 'sql',
  family: 'data',
  extensions: ['.sql', '.psql', '.pgsql', '.ddl'],
  loadExtractor: async () => (await import('./extract.ts')).extractSql,
  loadRules,
};

/** A database's changes, written as data. */
export const changelog: Language = {
  name: 'changelog',
  family: 'data',
  extensions: [],
  matches: (path) => /(?:^|\/)(?:resources|db|database|liquibase|migrations?)\//i.test(path) && CHANGELOG.test(path),
  loadExtractor: async () => (await import('./changelog.ts')).extractChangelog,
  loadRules,
};
