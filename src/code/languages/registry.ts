import { getOrCreate } from '../../base/collections.ts';
import { angular } from './angular/language.ts';
import { c } from './c/language.ts';
import { cpp } from './cpp/language.ts';
import { csharp } from './csharp/language.ts';
import { dart } from './dart/language.ts';
import { go } from './go/language.ts';
import { graphql } from './graphql/language.ts';
import { java } from './java/language.ts';
import { javascript, jsx, tsx, typescript } from './javascript/language.ts';
import { kotlin } from './kotlin/language.ts';
import { isProgramming, type Language } from './language.ts';
import { OUTLINE_LANGUAGES } from './outline/languages.ts';
import { blade, php, phpRouting } from './php/language.ts';
import { protobuf } from './protobuf/language.ts';
import { prisma } from './prisma/language.ts';
import { python } from './python/language.ts';
import { razor } from './razor/language.ts';
import { erb, ruby } from './ruby/language.ts';
import { rust } from './rust/language.ts';
import { settings } from './settings/language.ts';
import { shell } from './shell/language.ts';
import { changelog, sql } from './sql/language.ts';
import { svelte } from './svelte/language.ts';
import { swift } from './swift/language.ts';
import { html, template } from './templates/language.ts';
import { translations } from './translations/language.ts';
import { vue } from './vue/language.ts';

export const LANGUAGES: readonly Language[] = [
  typescript,
  tsx,
  javascript,
  jsx,
  vue,
  svelte,
  python,
  go,
  rust,
  java,
  kotlin,
  c,
  cpp,
  shell,
  protobuf,
  graphql,
  csharp,
  razor,
  php,
  blade,
  phpRouting,
  ruby,
  erb,
  swift,
  dart,
  sql,
  ...OUTLINE_LANGUAGES,
  translations,
  changelog,
  settings,
  html,
  angular,
  prisma,
  template,
];

const SHEBANG = /^#!\s*(?:\S*\/)?(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?(?:\S*\/)?([A-Za-z]+)/;
const KNOWN_BY_PATH = LANGUAGES.filter((language) => language.matches);
const byExtension = new Map<string, Language[]>();
const BY_NAME = new Map(LANGUAGES.map((language) => [language.name, language]));

export function languageNamed(name: string): Language | undefined {
  return BY_NAME.get(name);
}

/** Whether an indexed file is a program's source, and neither data, a template nor plain text. */
export function isProgram(file: { language: string }): boolean {
  return isProgramming(languageNamed(file.language));
}

/** The language of a source file, by its path, its extension or else its shebang line. Other text has none. */
export function languageOf(path: string, text: string): Language | undefined {
  const byPath = KNOWN_BY_PATH.find((language) => language.matches!(path));
  if (byPath) return byPath;
  const extension = /\.[^./]+$/.exec(path)?.[0].toLowerCase();
  if (extension === undefined) {
    const interpreter = SHEBANG.exec(text.slice(0, 200))?.[1];
    return LANGUAGES.find((language) => interpreter !== undefined && language.interpreters?.includes(interpreter));
  }
  const [usual, ...rivals] = getOrCreate(byExtension, extension, () =>
    LANGUAGES.filter((language) => language.extensions.includes(extension)),
  );
  return rivals.findLast((rival) => rival.claims?.(text)) ?? (usual?.disowns?.(text) ? undefined : usual);
}
