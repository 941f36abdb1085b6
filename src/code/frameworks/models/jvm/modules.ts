/** The module that a source file is built in, and the paths that its settings give. */
import type { Definition } from '../../reading/definition.ts';
import { HOLE } from '../../reading/texts.ts';

const SETTINGS_FILES = ['application.properties', 'application.yml', 'application.yaml'];
const PLACEHOLDER = /\$\{([\w.-]+)(?::([^{}]*))?\}/g;

/** With its final `/`, or empty. */
export function moduleOf({ path }: Definition): string {
  return /^(.*?\/)??src\/\w+\//.exec(path)?.[1] ?? '';
}

/** A module without settings of its own has those of the application, if there is only one. */
function settingsFilesOf(source: Definition): string[] {
  const all = SETTINGS_FILES.flatMap((name) => source.paths.named(name)).filter((path) => !path.includes('src/test/'));
  const own = all.filter((path) => path.startsWith(`${moduleOf(source)}src/`));
  return own.length > 0 || new Set(all.map((path) => path.split('src/', 1)[0])).size > 1 ? own : all;
}

/** The value of the first of these settings that is a path. */
export function pathSetting(source: Definition, ...keys: string[]): string | undefined {
  const files = settingsFilesOf(source).flatMap((path) => source.fileAt(path) ?? []);
  const settings = keys.flatMap((key) => files.flatMap((file) => file.ownMembers(key)));
  return settings.map(({ value }) => value.exact).find((path) => path !== undefined);
}

/** Fills in `${key}` and `${key:default}`. */
export function withSettings(text: string, source: Definition): string {
  return text.replaceAll(
    PLACEHOLDER,
    (_, key: string, fallback?: string) => pathSetting(source, key) ?? fallback ?? HOLE,
  );
}

export const placeholdersIn = (text: string): string[] =>
  [...text.matchAll(/\$\{([\w.-]+)/g)].map((match) => match[1]!);
