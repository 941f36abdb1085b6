import { Flag } from '../../../facts/declaration.ts';
import { defineModel, type Model } from '../../model.ts';

const TEMPLATE =
  /\.(?:html?|erb|blade\.php|twig|cshtml|jinja2?|j2|tmpl|tpl|gohtml|hbs|handlebars|njk|ejs|mustache|liquid)$/;
const TEMPLATE_FOLDER = /(?<=^|\/)(?:templates?|views?|tmpl|layouts|partials)\//gi;

/** The path of a template below each folder of templates that it lies in, or else its file's name. */
function templatePaths(path: string): string[] {
  const below = [...path.matchAll(TEMPLATE_FOLDER)].map((folder) => path.slice(folder.index + folder[0].length));
  return below.length > 0 ? below : [path.slice(path.lastIndexOf('/') + 1)];
}

/** The tables, columns, settings and messages that a file declares, and the file itself if it is a template. */
export const declaredKeys: Model = defineModel({
  rules: [
    {
      on: 'declaration',
      kinds: ['table', 'column', 'setting', 'message'],
      // One that only alters or translates another is reached where that other is missing.
      run: ({ entity }, out) => out.define(entity, entity.has(Flag.Forward) ? 0 : 1),
    },
    {
      on: 'declaration',
      kinds: ['file'],
      names: TEMPLATE,
      run({ path }, out) {
        const paths = templatePaths(path);
        out.template([...new Set([path, ...paths])], { isDistinctive: true });
        out.template(paths.map((name) => name.replace(/\.[^/]*$/, '')));
      },
    },
  ],
});
