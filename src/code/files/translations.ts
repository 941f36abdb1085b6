/**
 * Files of translated texts. Those that differ only in their locale form a set, and have the same keys, so only a
 * set's primary file is indexed. The others are read when a question needs them.
 */
import { compareText, groupBy } from '../../base/collections.ts';
import { extensionOf, nameOf, nameSet, parentOf } from './paths.ts';

export interface Translation {
  /** The path without its locale. */
  set: string;
  /** Empty for the file that the others fall back on. */
  locale: string;
}

const LANGUAGES = nameSet(
  'af am ar as az be bg bn bo br bs ca co cs cy da de dv el en eo es et eu fa fi fo fr fy ga gd gl gu ha he hi hr ht hu',
  'hy ia id ig in io is it iw ja jv ka kk km kn ko ku kw ky la lb lo lt lv mg mi mk ml mn mr ms mt my nb ne nl nn no oc',
  'or os pa pl ps pt rm ro ru rw sa sc sd se si sk sl so sq sr sv sw ta te tg th ti tk tl tr tt ug uk ur uz vi xh yi yo',
  'zh zu ast ckb dsb fil gsw hsb kab nds sco szl tok tzm udm yue zgh cn tw jp kr',
);
/** Without English, the locales that a project is likeliest to keep complete. */
const PREFERRED = ['en', 'zh', 'de', 'fr', 'es', 'ja', 'ru', 'pt'];
const LOCALE = /^([a-z]{2,3})(?:[-_@+][A-Za-z0-9]{2,9}){0,2}$/;
const SEPARATOR = /[._-]/g;

const OWN_FORMATS = nameSet('po pot xlf xliff arb resx');
const SHARED_FORMATS = nameSet('json json5 yaml yml toml ini properties ftl');
const TRANSLATION_FOLDER = /(?:^|\/)(?:_?locales?|i18n|l10n|intl|translations?|langs?|languages|messages)\//i;
const BUNDLE_NAME = /messages[^/]*\.properties$/i;
const PHP_FILE = /^((?:.*\/)?lang\/(?:vendor\/[^/]+\/)?)([^/]+)(\/(?:[a-z][^/]*\/)*[a-z][^/]*\.php)$/;
const STRINGS_FILE = /^(.*\/values)(?:-([a-z]{2,3}(?:-r[A-Z]{2})?))?\/strings\.xml$/;

function isLocale(text: string): boolean {
  return LANGUAGES.has(LOCALE.exec(text)?.[1] ?? '');
}

/** As in `de.json`, `messages_pt_BR.properties` or `devise.fr.yml`. */
function localeInName(path: string): Translation | undefined {
  const name = nameOf(path);
  const [before, end] = [path.slice(0, -name.length), name.lastIndexOf('.')];
  const starts = [0, ...[...name.slice(0, end).matchAll(SEPARATOR)].map(({ index }) => index + 1)];
  // In a name, a word after the language is too often no variant: `in_app.json`.
  const start = starts.find(
    (at) => isLocale(name.slice(at, end)) && !/[-_](?!han[st]|latn|cyrl)[a-z]{3}/.test(name.slice(at, end)),
  );
  if (start === undefined) return undefined;
  return { set: before + name.slice(0, Math.max(0, start - 1)) + name.slice(end), locale: name.slice(start, end) };
}

/** The first folder from `start` on that is named after a locale. */
function localeInFolder(path: string, start: number): Translation | undefined {
  const segments = path.slice(start).split('/');
  const at = segments.slice(0, -1).findIndex(isLocale);
  if (at < 0) return undefined;
  return { set: path.slice(0, start) + segments.with(at, '*').join('/'), locale: segments[at]! };
}

export function translationAt(path: string): Translation | undefined {
  const extension = extensionOf(path);
  if (extension === 'php') {
    const [, before, locale = '', after] = PHP_FILE.exec(path) ?? [];
    return isLocale(locale) ? { set: `${before}*${after}`, locale } : undefined;
  }
  if (extension === 'xml') {
    const [, folder, locale = ''] = STRINGS_FILE.exec(path) ?? [];
    return folder === undefined ? undefined : { set: `${folder}/strings.xml`, locale };
  }
  const isOwnFormat = OWN_FORMATS.has(extension) || BUNDLE_NAME.test(path);
  if (!isOwnFormat && !SHARED_FORMATS.has(extension)) return undefined;
  const folder = TRANSLATION_FOLDER.exec(path);
  if (!isOwnFormat && !folder) return undefined;
  const near = parentOf(parentOf(parentOf(path))).length;
  const found = (folder && localeInFolder(path, folder.index + folder[0].length)) ?? localeInName(path);
  if (found) return found;
  if (extension === 'po') return localeInFolder(path, near) ?? { set: path, locale: '' };
  return isOwnFormat || extension === 'properties' ? { set: path, locale: '' } : undefined;
}

function compareLocales(a: string, b: string): number {
  const rank = (locale: string): number => {
    const place = PREFERRED.indexOf(LOCALE.exec(locale)?.[1] ?? '');
    const isMain = /^[a-z]+$|^en.us$|^zh.(?:cn|hans)$/i.test(locale);
    return 2 * (place < 0 ? PREFERRED.length : place) + (isMain ? 0 : 1);
  };
  return rank(a) - rank(b) || compareText(a, b);
}

/** Whether a folder is named after another locale than the primary one among its siblings. */
export function isSecondaryLocale(name: string, siblings: readonly string[]): boolean {
  return siblings.some((sibling) => isLocale(sibling) && (!isLocale(name) || compareLocales(sibling, name) < 0));
}

/** The files to index. A fallback is primary, and so is English beside it, since either may be the one with the texts. */
export function primaryTranslations(paths: readonly string[]): string[] {
  const files = paths.map((path) => ({ path, ...translationAt(path)! }));
  return [...groupBy(files, ({ set }) => set).values()].flatMap((members) => {
    const fallbacks = members.filter(({ locale }) => locale === '');
    const [best] = members.filter(({ locale }) => locale !== '').toSorted((a, b) => compareLocales(a.locale, b.locale));
    const isBestKept = best !== undefined && (fallbacks.length === 0 || best.locale === 'en');
    return [...fallbacks, ...(isBestKept ? [best] : [])].map(({ path }) => path);
  });
}
