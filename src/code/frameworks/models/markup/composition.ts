import { preferring } from '../../../../base/collections.ts';
import { FRAGMENTS, Notation } from '../../../languages/templates/conventions.ts';
import { folderOf, joinPath } from '../../../linker/project-paths.ts';
import { templateChannel } from '../../channels.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { templatePathsOf } from '../../template-names.ts';

/** A name that more templates define is a slot of their layout, which each fills only when it is rendered itself. */
const MAX_DEFINERS = 2;

/** The templates that an include may name: below a folder of templates, or relative to the file that it stands in. */
function templatesOf(call: Call): string[] {
  const folder = folderOf(call.place.unit.path);
  return call
    .arg(0)
    .exacts.map((name) => (name.startsWith('.') ? joinPath(folder, name) : name.replace(/^@\w+\//, '')));
}

const macroChannel = (template: string, macro: string): string => `${templateChannel(template)}#${macro}`;

/** How templates include, extend and import each other. */
export const composition: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: [Notation.Include, Notation.Extends, 'include', 'source'],
      run: (site, out) => out.render(templatesOf(site)),
    },
    {
      on: 'call',
      names: [Notation.Import],
      run: (site, out) => out.send(templatesOf(site).map(templateChannel), undefined, { kind: 'imports' }),
    },
    {
      on: 'call',
      names: [Notation.Fragment],
      run(site, out) {
        const { linker, unit } = site.place;
        const all = linker.published(unit, FRAGMENTS, site.arg(0).exact ?? '');
        const fragments = preferring(all, (fragment) => fragment.unit === unit);
        if (fragments.length === 0) out.render(templatesOf(site));
        else if (fragments.length <= MAX_DEFINERS) out.dispatch(fragments, 'renders');
        else out.understood();
      },
    },
    {
      on: 'declaration',
      kinds: ['component'],
      run({ entity, name, place, file }, out) {
        if (entity.declaration.namespace !== FRAGMENTS) return;
        const definers = place.linker.publishers(place.unit, FRAGMENTS, name);
        if (definers.length <= MAX_DEFINERS) out.template([name], { rank: 0 });
        // A name that several files define is a slot of a layout, which each of them fills when it is rendered.
        if (definers.length > 1) out.from(file.entity).dispatch(entity, 'renders');
      },
    },
    {
      on: 'declaration',
      kinds: ['macro'],
      run(macro, out) {
        const channels = templatePathsOf(macro.path).map((template) => macroChannel(template, macro.name));
        out.receive(channels, macro);
      },
    },
    {
      on: 'call',
      run({ receiver, name, author }, out) {
        const origin = receiver.ownCall;
        if (origin?.name !== Notation.Import && receiver.name !== '_self') return;
        if (!origin || origin.arg(0).name === '_self') out.dispatch(author.file.ownMembers(name), 'renders');
        else
          out.send(
            templatesOf(origin).map((template) => macroChannel(template, name)),
            'renders',
          );
      },
    },
  ],
});
