/** What Django finds by a name: settings, management commands, and the methods that check a form. */
import { nearestTo } from '../../../languages/frame/nearest.ts';
import { cached } from '../../../linker/linker.ts';
import { fileNameOf, folderOf } from '../../../linker/project-paths.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import { symbols, type Value } from '../../../linker/value.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import { Definition } from '../../reading/definition.ts';
import type { Place } from '../../reading/place.ts';
import type { Type } from '../../reading/type.ts';
import { methodOf } from './class-views.ts';
import { isInDjangoProject } from './django-schema.ts';
import { imported } from './modules.ts';
import { plainTypesOf } from './rows.ts';

const SETTING = /^[A-Z][A-Z\d_]+$/;
const SETTINGS_FILE = /(?:^|\/)(?:\w*settings\w*|settings\/\w+)\.py$/;
const COMMAND_FILE = /(?:^|\/)management\/commands\/([a-z\d]\w*)\.py$/i;
const CHECKS_INPUT = /^(?:clean|validate)(?:_|$)|^to_internal_value$/;
/** The settings whose items are the dotted paths of what Django constructs or calls. */
const LISTS_CODE = /^(?:MIDDLEWARE(?:_CLASSES)?|AUTHENTICATION_BACKENDS|DATABASE_ROUTERS)$/;
const HOOK = /^(?:__call__|process_\w+|authenticate|get_user|has_perm|db_for_\w+|allow_\w+)$/;

/** A module that lists the installed applications, or a package of which one module does. */
const settingsModules = cached<Unit, readonly Entity[]>([], (linker) => {
  const { paths } = linker;
  const packages = paths
    .named('__init__.py')
    .map(folderOf)
    .filter((folder) => fileNameOf(folder) === 'settings');
  const groups = [
    ...paths.named('settings.py').map((path) => [path]),
    ...packages.map((folder) => paths.filesIn(folder)),
  ];
  return groups.flatMap((group) => {
    const files = group.flatMap((path) => linker.file(path) ?? []);
    return files.some((file) => linker.declaredIn(file, 'INSTALLED_APPS').length > 0) ? files : [];
  });
});

export function settingsNamed(name: string, place: Place): Definition[] {
  const { linker, unit } = place;
  const declared = settingsModules(linker, linker.builtins(unit).unit).flatMap((file) => linker.declaredIn(file, name));
  return nearestTo(
    unit.path,
    declared.filter(({ isData }) => isData),
  ).map((constant) => new Definition(constant, place));
}

/** `django.conf.settings` has the constants of the project's settings module. */
function settingNamed({ name: holder, definition, place }: Type, name: string): Value | undefined {
  const constants = holder === 'settings' && !definition ? settingsNamed(name, place) : [];
  return constants.length > 0 ? symbols(constants.map(({ entity }) => entity)) : undefined;
}

function methodsNamed(type: Definition, names: RegExp): Definition[] {
  return type.lineage.flatMap(({ members }) =>
    members.filter(({ kind, name }) => kind === 'method' && names.test(name)),
  );
}

function readSetting(setting: Definition, out: Halves): void {
  if (setting.parent?.kind !== 'file' || !SETTINGS_FILE.test(setting.path)) return;
  out.entry(setting);
  // The modules of a package of settings describe one site.
  const site = `django:${folderOf(setting.path)}`;
  if (setting.name === 'ROOT_URLCONF') {
    for (const child of imported(setting.value).named[0]?.ownMembers('urlpatterns') ?? [])
      out.mount({ parent: site, child });
  }
  if (!LISTS_CODE.test(setting.name)) return;
  const listed = setting.value.items.flatMap((item) => imported(item).named);
  const steps = listed.map((step) => (step.kind === 'class' ? methodsNamed(step, HOOK) : step));
  out.entry(steps);
  if (setting.name.startsWith('MIDDLEWARE')) out.middleware(site, steps);
}

export const djangoConventions: Model = defineModel({
  appliesIn: isInDjangoProject,
  rules: [
    { on: 'member', names: SETTING, run: settingNamed },
    { on: 'declaration', kinds: ['constant'], names: SETTING, run: readSetting },
    {
      on: 'declaration',
      kinds: ['variable'],
      names: ['application'],
      run: (variable, out) => /(?:^|\/)[aw]sgi\.py$/.test(variable.path) && out.entry(variable),
    },
    {
      on: 'declaration',
      kinds: ['class'],
      names: ['Command'],
      run(command, out) {
        const name = COMMAND_FILE.exec(command.path)?.[1];
        if (name === undefined) return;
        const steps = [command, ['add_arguments', 'handle'].map((step) => methodOf(command, step))];
        out.entry(steps);
        out.receive(`command:${name}`, steps);
      },
    },
    {
      on: 'call',
      names: ['call_command'],
      run: (site, out) =>
        out.send(
          site.arg(0).exacts.map((name) => `command:${name}`),
          'job',
        ),
    },
    {
      on: 'call',
      names: ['is_valid', 'full_clean'],
      run(site, out) {
        for (const { definition } of site.receiver.exists ? plainTypesOf(site.receiver) : []) {
          if (definition) out.dispatch(methodsNamed(definition, CHECKS_INPUT), 'hook');
        }
      },
    },
  ],
});
