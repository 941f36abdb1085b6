import { Protocol } from '../../../../facts/expr.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Term } from '../../../reading/term.ts';
import { inProjectsWith } from './dependencies.ts';
import { entriesOf, siteOf } from './values.ts';

const VARIABLE_NAME = /^[A-Z][A-Z\d_]*$/;
const PLATFORM = /^(?:node:)?(?:process|import\.meta|Bun|Deno)$/;
const CONFIG_NAME = /^_?(?:n?conf|(?:app)?config(?:uration)?(?:Service)?|env)$/i;
const MAX_NESTING = 4;

/** Any object that is called `env` may be a validated copy, so its keys count if they are written like variables. */
function isEnvironment(object: Term, key: string): boolean {
  return object.trail.some((step) => step.name === 'env' && (VARIABLE_NAME.test(key) || step.object.isNamed(PLATFORM)));
}

/** The key `database.name` is not the variable `DATABASE_NAME`, though it is often set from that. */
const sectionChannel = (key: string): string => `section:${key}`;

function declareSection(prefix: string, section: Term, out: Halves, nesting = 0): void {
  for (const [key, value] of entriesOf(section)) {
    out
      .at(siteOf(value))
      .declare('setting', `${prefix}.${key}`, { lines: 1, channel: sectionChannel(`${prefix}.${key}`) });
    if (nesting < MAX_NESTING && !value.call) declareSection(`${prefix}.${key}`, value, out, nesting + 1);
  }
}

function declareVariables(schema: Term, out: Halves): void {
  for (const [key, value] of schema.fields) {
    if (VARIABLE_NAME.test(key)) out.at(siteOf(value)).declare('setting', key, { lines: 1 });
  }
}

export const environment: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: [Protocol.Index],
      run: ({ receiver, args: [key] }, out) => out.setting(key?.exacts.filter((name) => isEnvironment(receiver, name))),
    },
  ],
});

export const configuration: Model = defineModel({
  ...inProjectsWith(['@nestjs/config', 'config', 'nconf', 'convict', '@adonisjs/core']),
  rules: [
    {
      on: 'call',
      names: ['get', 'getOrThrow', 'has'],
      run(site, out) {
        if (!site.receiver.isNamed(CONFIG_NAME) && !site.receiver.isA(['ConfigService'])) return;
        out.setting(site.arg(0));
        out.send(site.arg(0).exacts.map(sectionChannel), undefined, { kind: 'reads' });
      },
    },
    {
      on: 'call',
      names: ['registerAs'],
      run(site, out) {
        const section = site.arg(0).exact;
        if (section === undefined) return;
        out.declare('setting', section, { channel: sectionChannel(section) });
        declareSection(section, site.arg(1), out);
      },
    },
  ],
});

/** Schemas that check the environment say which variables there are. */
export const environmentSchemas: Model = defineModel({
  libraries: [/^@t3-oss\/env/, 'envalid'],
  rules: [
    {
      on: 'call',
      names: ['createEnv'],
      run: (site, out) => ['server', 'client', 'shared'].forEach((side) => declareVariables(site.option(side), out)),
    },
    { on: 'call', names: ['cleanEnv'], run: (site, out) => declareVariables(site.arg(1), out) },
  ],
});

/** SvelteKit exports each variable from a module of its own making. */
export const environmentModules: Model = defineModel({
  libraries: ['$env/static', 'astro:env'],
  rules: [
    {
      on: 'declaration',
      kinds: ['alias'],
      run({ value }, out) {
        if (/^(?:\$env\/static|astro:env)/.test(value.origin)) out.setting(value.name);
      },
    },
  ],
});
