/** The calls that name a setting, a template or a text to translate. */
import { Protocol } from '../../../facts/expr.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import { usesKey } from '../../rules.ts';

const VARIABLE_NAME = /^[A-Z][A-Z\d_]+$/;
/** What Python, django-environ, environs, python-decouple and Starlette call the object that reads the environment. */
const READER = /^(?:environ|env|config)$/;
const CONFIG_FILE = /(?:^|\/)(?:\w*config\w*|settings|config\/\w+)\.py$/;
const TEMPLATE_FILE = /\.[a-z\d]+$/;

const configChannel = (name: string): string => `config:${name}`;

const holderOf = ({ receiver, name }: Call): string => (receiver.exists ? receiver.name : name);

function readVariable(site: Site, out: Halves): void {
  const holder = holderOf(site);
  const names = site.arg(0, 'key', 'var').exacts;
  if (holder === 'environ') return out.setting(names);
  const known = names.filter((name) => VARIABLE_NAME.test(name));
  out.setting(known);
  // Flask's `app.config` is filled from a module or a class of constants.
  if (holder === 'config' && site.receiver.exists)
    out.send(known.map(configChannel), undefined, { kind: 'references' });
}

function offerConstant(constant: Definition, out: Halves): void {
  if (!CONFIG_FILE.test(constant.path)) return;
  const holder = constant.parent!;
  if (holder.kind === 'file' || /Config/.test(holder.name)) out.receive(configChannel(constant.name), constant);
}

export const settings: Model = defineModel({
  rules: [
    usesKey('setting', ['getenv'], [0, 'key']),
    {
      on: 'call',
      names: [
        Protocol.Index,
        ...'get pop setdefault env config str bool int float list dict json url path db db_url'.split(' '),
      ],
      when: (call) => READER.test(holderOf(call)),
      run: readVariable,
    },
    { on: 'declaration', kinds: ['constant', 'field'], names: VARIABLE_NAME, run: offerConstant },
    { on: 'text', names: ['getenv'], run: (call) => (call.args.length > 1 ? call.arg(1).texts : undefined) },
  ],
});

/** The template's place differs between libraries and their versions, so it is the first argument that names a file. */
function render(site: Site, out: Halves): void {
  const given = [site.keyword('template_name', 'template', 'name', 'template_name_or_list'), ...site.args.slice(0, 2)];
  // A template may be loaded once, into a variable, and rendered elsewhere.
  const loading = site.receiver.variables[0]?.value.call;
  if (loading?.name === 'get_template') given.push(loading.arg(0));
  out.render(
    given.map(({ exacts }) => exacts.filter((name) => TEMPLATE_FILE.test(name))).find(({ length }) => length > 0),
  );
}

export const templates: Model = defineModel({
  rules: [
    {
      on: 'call',
      names:
        /^(?:render(?:_to_string|_to_response|_template)?|stream_template|(?:get|select|get_or_select)_template|(?:Simple)?TemplateResponse)$/,
      run: render,
    },
    { on: 'call', names: ['as_view'], run: (site, out) => out.render(site.keyword('template_name')) },
    {
      on: 'declaration',
      kinds: ['field'],
      names: /^(?:\w+_)?template(?:_name)?$/,
      run: ({ value, parent }, out) =>
        out.from(parent?.entity).render(value.exacts.filter((name) => TEMPLATE_FILE.test(name))),
    },
  ],
});

export const translations: Model = defineModel({
  rules: [
    usesKey('message', /^(?:_l?|N_|(?:lazy_)?u?n?gettext(?:_lazy|_noop)?)$/),
    usesKey('message', /^(?:lazy_)?(?:n?p|dn?)gettext(?:_lazy)?$/, 1),
  ],
});
