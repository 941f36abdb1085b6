import type { Language } from '../language.ts';

export const html: Language = {
  name: 'html',
  family: 'markup',
  extensions: ['.html', '.htm'],
  loadExtractor: async () => (await import('./extract.ts')).extractTemplate,
  loadRules: async () => (await import('../data/rules.ts')).rules,
};

export const template: Language = {
  ...html,
  name: 'template',
  extensions:
    '.jinja .jinja2 .j2 .twig .njk .nunjucks .liquid .tera .djhtml .tmpl .tpl .gohtml .gotmpl .gotpl .hbs .handlebars .mustache'.split(
      ' ',
    ),
  matches: (path) => /(?:^|\/)templates\/.*\.(?:txt|xml|mjml)$/.test(path),
};
