import { defineModel, type Model } from '../../model.ts';

/** Askama's template belongs to a struct, and is rendered wherever one is made. */
export const askama: Model = defineModel({
  rules: [{ on: 'annotation', names: ['template'], run: (site, out) => out.render(site.keyword('path')) }],
});

/** Tera, Handlebars, MiniJinja and Rocket's `Template` are given a template's name. */
export const templates: Model = defineModel({
  appliesIn: (file) => file.imports(['tera', 'handlebars', 'minijinja', 'rocket_dyn_templates', 'rocket_contrib']),
  rules: [{ on: 'call', names: ['render', 'get_template'], run: (site, out) => out.render(site.arg(0)) }],
});
