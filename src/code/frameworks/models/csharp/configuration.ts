/** Keys of the configuration, options that are bound to its sections, and keys of translations. */
import { Flag } from '../../../facts/declaration.ts';
import { settingChannel } from '../../channels.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { combinations } from '../../reading/texts.ts';
import { usesKey } from '../../rules.ts';

const SECTION = /^Get(?:Required)?Section$/;
const OPTIONS_SUFFIX = /(?<=.)(?:Options|Settings|Config|Configuration)$/;
const SECTION_CONSTANT = /^(?:\w*Section(?:Name|Key)?|Position|Key|Name)$/;

/** The keys of the sections that lead to a value, from the outermost. */
function sectionsOf(term: Term): (readonly string[])[] {
  const calls = term.chain.filter(({ name }) => SECTION.test(name));
  return calls.map((call) => call.arg(0).texts).toReversed();
}

function isConfiguration(term: Term): boolean {
  if (term.isA(/^I?Configuration(?:Root|Section|Manager)?$/) || sectionsOf(term).length > 0) return true;
  return /^(?:_?config(?:uration)?|AppSettings)$/i.test(term.name) && term.types.every(({ name }) => name === '');
}

function readKey(site: Site, out: Halves): void {
  const { receiver } = site;
  const key = site.arg(0, 'key');
  if (!isConfiguration(receiver)) {
    if (site.name === '[index]' && receiver.isA(/^I(?:String|Html|View)Localizer$/)) out.message(key);
    return;
  }
  const within = site.name === 'GetConnectionString' ? [['ConnectionStrings']] : [];
  out.setting(combinations([...sectionsOf(receiver), ...within, key.texts], ':'));
}

const isOption = ({ kind, entity }: Definition): boolean =>
  kind === 'field' && entity.has(Flag.Exported) && !entity.has(Flag.Static);

function bind(site: Site, out: Halves): void {
  const { receiver, name } = site;
  const sections = [...sectionsOf(receiver), ...sectionsOf(site.arg(0))];
  if (name === 'BindConfiguration' || (name === 'Bind' && site.args.length > 1)) sections.push(site.arg(0).texts);
  if (sections.length === 0) return;
  const named = [site, ...receiver.chain].flatMap(({ typeArgs }) => typeArgs[0]?.definition ?? []);
  const options = named[0] ?? (name === 'Bind' ? site.arg(-1).type : undefined);
  const properties = options?.lineage.flatMap(({ members }) => members.filter(isOption)) ?? [];
  const prefixes = combinations(sections, ':');
  out.setting(prefixes);
  for (const property of properties) out.setting(prefixes.map((prefix) => `${prefix}:${property.name}`));
}

/** A class of options doesn't say which section it is bound to, but it is usually named after it, or has a constant. */
function readOptions(options: Definition, out: Halves): void {
  const { members, name, path } = options;
  const constant = members.find((member) => member.kind === 'constant' && SECTION_CONSTANT.test(member.name));
  const sections = constant?.value.exacts ?? [name, name.replace(OPTIONS_SUFFIX, '')];
  for (const property of members.filter((member) => isOption(member) && member.path === path)) {
    const channels = sections.map((section) => settingChannel(`${section}:${property.name}`));
    out.at(property).send(channels, undefined, { kind: 'reads', isInferred: true });
  }
}

export const configuration: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['[index]', 'GetValue', 'GetSection', 'GetRequiredSection', 'GetConnectionString'],
      run: readKey,
    },
    { on: 'call', names: ['Configure', 'Bind', 'BindConfiguration', 'Get'], run: bind },
    { on: 'declaration', kinds: ['class'], names: OPTIONS_SUFFIX, run: readOptions },
    usesKey('setting', ['GetEnvironmentVariable']),
    {
      on: 'call',
      names: ['GetString'],
      run: (site, out) => site.receiver.isA(/Localizer$|^ResourceManager$/) && out.message(site.arg(0)),
    },
  ],
});
