/** The ways in which programs give functions, filters and tags to their templates. */
import { Protocol } from '../../../facts/expr.ts';
import { helperChannel } from '../../channels.ts';
import type { Halves } from '../../halves.ts';
import type { Handlers } from '../../handlers.ts';
import { type CallRule, defineModel, type Model, type Names } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';

function register(out: Halves, name: string | undefined, handlers: Handlers): void {
  if (name) out.receive(helperChannel(name), handlers, { name });
}

function registerEach(out: Halves, table: Term): void {
  for (const [name, handler] of table.fields) {
    // A lambda's symbol spans the lines of its own references, and not the whole table.
    const first = handler.trail.find(({ expr }) => expr.op === 'lambda');
    const inner = first?.place.body?.references.slice(first.expr.at, first.expr.position)[0];
    register(inner ? out.onLine(inner.line) : out, name, handler);
  }
}

/** `add(name, function)`, or `add({ name: function })`. */
function registersByName(names: Names): CallRule {
  return {
    on: 'call',
    names,
    run(site, out) {
      if (site.args.length === 1) registerEach(out, site.arg(0));
      else register(out, site.arg(0).exact, site.arg(1));
    },
  };
}

const DJANGO_REGISTRATIONS = ['filter', 'tag', 'simple_tag', 'simple_block_tag', 'inclusion_tag'];
const isLibrary = ({ receiver }: Site): boolean => receiver.name === 'register' || receiver.call?.name === 'Library';

const django = defineModel({
  libraries: ['django'],
  rules: [
    {
      on: 'annotation',
      names: DJANGO_REGISTRATIONS,
      run(site, out) {
        if (!isLibrary(site)) return;
        const isInclusion = site.name === 'inclusion_tag';
        register(
          out,
          (isInclusion ? site.keyword('name') : site.arg(0, 'name')).exact ?? site.author.name,
          site.author,
        );
        if (isInclusion) out.render(site.arg(0, 'filename'));
      },
    },
    {
      on: 'call',
      names: DJANGO_REGISTRATIONS,
      run(site, out) {
        const handler = site.arg(-1);
        if (isLibrary(site) && handler.exists && handler.exact === undefined) {
          register(out, site.arg(0, 'name').exact ?? handler.name, handler);
        }
      },
    },
  ],
});

const JINJA_TABLE = /^(?:filters|globals|tests)$/;

const jinja = defineModel({
  libraries: ['flask', 'quart', 'jinja2', 'fastapi', 'starlette'],
  rules: [
    {
      on: 'annotation',
      names: /^(?:app_)?template_(?:filter|global|test)$/,
      run: (site, out) => register(out, site.arg(0, 'name').exact ?? site.author.name, site.author),
    },
    {
      on: 'call',
      names: /^add_(?:app_)?template_(?:filter|global|test)$/,
      run: (site, out) => register(out, site.arg(1, 'name').exact ?? site.arg(0).name, site.arg(0)),
    },
    {
      on: 'call',
      names: [Protocol.Index],
      run(site, out) {
        if (!JINJA_TABLE.test(site.receiver.name)) return;
        const assigned = site.body.references.find(({ kind, place }) => kind === 'store' && place.form === site.expr);
        if (assigned) register(out, site.arg(0).exact, site.term.part(assigned.expr));
      },
    },
    {
      on: 'call',
      names: ['update'],
      run(site, out) {
        if (!JINJA_TABLE.test(site.receiver.name)) return;
        registerEach(out, site.arg(0));
        for (const [name, handler] of site.keywords) register(out, name, handler);
      },
    },
  ],
});

const goTemplates = defineModel({
  libraries: ['html/template', 'text/template'],
  rules: [
    { on: 'call', names: ['Funcs', 'SetFuncMap'], run: (site, out) => registerEach(out, site.arg(0)) },
    {
      on: 'result',
      run(value, _owner, out) {
        const { op, form, operands } = value.expr;
        const type = op === 'intersection' ? value.part(operands[0]) : value;
        if (form?.op === 'record' && type.name === 'FuncMap') registerEach(out, value);
      },
    },
  ],
});

const twig = defineModel({
  libraries: [/^Twig\b/],
  rules: [
    {
      on: 'call',
      names: /\bTwig(?:Filter|Function|Test)$/,
      run(site, out) {
        // A method may be written as a list of its object and its name.
        const { named } = site.arg(1);
        register(out, site.arg(0).exact, named.length > 0 ? named : site.arg(1));
      },
    },
    {
      on: 'annotation',
      names: /\bAsTwig(?:Filter|Function|Test)$/,
      run: (site, out) => register(out, site.arg(0, 'name').exact, site.author),
    },
  ],
});

const javascript = defineModel({
  libraries: ['handlebars', 'hbs', 'express-handlebars', 'express-hbs', 'nunjucks', 'liquidjs'],
  rules: [registersByName(['registerHelper', 'registerFilter', 'addFilter', 'addGlobal'])],
});

export const templateHelpers: readonly Model[] = [django, jinja, goTemplates, twig, javascript];
