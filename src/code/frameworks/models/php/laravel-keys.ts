/** Laravel's settings and texts, and the environment of any PHP program. */
import type { Expr } from '../../../facts/expr.ts';
import { fileNameOf } from '../../../linker/project-paths.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { usesKey } from '../../rules.ts';
import { lastName, startOf } from './classes.ts';

const CONFIG_FILE = /(?:^|\/)config\/[\w.-]+\.php$/i;
const MAX_DEPTH = 5;

/** `app.name` is another setting than `APP_NAME`, so keys have a channel of their own. */
const configChannel = (key: string): string => `config:${key}`;

const lastLineOf = ({ position, operands: [value] }: Expr): number =>
  value!.form?.op === 'record' ? Math.max(position, ...value!.form.operands.map(lastLineOf)) : position;

function variablesIn(value: Term): string[] {
  return value.calls.flatMap((call) =>
    call.name === 'env' ? [...call.arg(0).exacts, ...variablesIn(call.arg(1))] : [],
  );
}

function declareKeys(prefix: string, table: Term, out: Halves, depth: number): void {
  if (table.expr.form?.op !== 'record' || depth > MAX_DEPTH) return;
  for (const entry of table.expr.form.operands.filter(
    ({ text, position }) => position > 0 && /^[a-z_][\w-]*$/i.test(text),
  )) {
    const [key, value, here] = [`${prefix}.${entry.text}`, table.part(entry.operands[0]), out.onLine(entry.position)];
    const setting = here.declare('setting', key, {
      channel: configChannel(key),
      lines: lastLineOf(entry) - entry.position + 1,
    });
    here.from(setting).setting(variablesIn(value));
    declareKeys(key, value, out, depth + 1);
  }
}

function readConfig(site: Site, out: Halves): void {
  const { receiver, name } = site;
  const isRepository =
    /^config$/i.test(startOf(site)) || (receiver.exists && receiver.isA(/^Illuminate\\.*Config\\Repository$/));
  if (!isRepository || (name === 'config' && receiver.exists)) return;
  const keys = [...site.arg(0).exacts, ...site.arg(0).fields.keys()];
  const isWrite = name === 'set' || site.arg(0).expr.form?.op === 'record';
  out.send(keys.map(configChannel), undefined, { kind: isWrite ? 'writes' : 'reads' });
}

export const laravelKeys: Model = defineModel({
  rules: [
    {
      on: 'result',
      names: [''],
      run(table, file, out) {
        if (!CONFIG_FILE.test(file.path)) return;
        const name = fileNameOf(file.path).replace(/\.php$/, '');
        out.receive(configChannel(name), file);
        declareKeys(name, table, out, 0);
      },
    },
    { on: 'call', names: ['config', 'get', 'set', 'has', 'string', 'integer', 'boolean', 'array'], run: readConfig },
    {
      on: 'call',
      names: ['env', 'getenv'],
      run(site, out) {
        const name = site.arg(0).exact;
        // Where no example of the environment lists a variable, the setting that takes it is all that defines it.
        if (name !== undefined && CONFIG_FILE.test(site.author.path)) out.declare('setting', name, { rank: 0 });
        else if (!site.receiver.exists) out.setting(name);
      },
    },
    {
      on: 'call',
      names: ['[index]'],
      run(site, out) {
        if (/^\$_(?:ENV|SERVER)$/.test(site.receiver.name)) out.setting(site.arg(0));
      },
    },
    usesKey('message', ['trans', '__', 'trans_choice', 'directive_lang', 'directive_choice']),
    {
      on: 'call',
      names: ['get', 'choice', 'has'],
      run(site, out) {
        if (lastName(site.receiver.name) === 'Lang') out.message(site.arg(0));
      },
    },
  ],
});
