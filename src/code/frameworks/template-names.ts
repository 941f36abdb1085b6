/** The names by which code asks for a template file. */

export const TEMPLATE: RegExp =
  /\.(?:html?|erb|blade\.php|twig|cshtml|jinja2?|j2|tmpl|tpl|gohtml|gotmpl|hbs|handlebars|njk|ejs|mustache|liquid|tera)$|(?:^|\/)templates\/.*\.(?:txt|xml|mjml)$/;
const TEMPLATE_FOLDER = /(?<=^|\/)(?:templates?|views?|tmpl|layouts|partials|jinja2|_includes)\//gi;
const TEST_DATA = /(?:^|\/)_*(?:tests?|specs?|fixtures?|test[_-]?data)_*\//i;

export const isTemplate = (path: string): boolean => TEMPLATE.test(path);

/** A page that tests keep as data. What names it reads it, and renders nothing. */
export const isSample = (path: string): boolean => TEST_DATA.test(path) && path.search(TEMPLATE_FOLDER) < 0;

/** Its path below each folder of templates that it lies in, or else its file's name. */
function shortPaths(path: string): string[] {
  const below = [...path.matchAll(TEMPLATE_FOLDER)].map((folder) => path.slice(folder.index + folder[0].length));
  return below.length > 0 ? below : [path.slice(path.lastIndexOf('/') + 1)];
}

/** With its extensions. */
export function templatePathsOf(path: string): string[] {
  return [...new Set([path, ...shortPaths(path)])];
}

export function templateStemsOf(path: string): string[] {
  return shortPaths(path).map((name) => name.replace(/\.[^/]*$/, ''));
}

export function templateNamesOf(path: string): string[] {
  return [...templatePathsOf(path), ...templateStemsOf(path)];
}
