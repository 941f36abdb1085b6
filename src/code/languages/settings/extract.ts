import { uniqueBy } from '../../../base/collections.ts';
import { builtin, call, name, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { literal } from '../../facts/forms.ts';
import { nameOf } from '../../files/paths.ts';
import { type Entry, isList } from '../data/entry.ts';
import { readEntries } from '../data/read-entries.ts';
import { settingsFormatOf } from './language.ts';
import { variablesOfCompose, variablesOfDockerfile, variablesOfEnv } from './variables.ts';

/** A file with more keys is data. */
const MAX_SETTINGS = 1500;
const TEXT = builtin('string');
/** The top-level keys of documents that describe an API, a schema or a deployment. */
const OTHER_DOCUMENT = /^(?:openapi|swagger|asyncapi|apiVersion|\$id|databaseChangeLog)$/;
const PLACEHOLDER = /(?<!\$)\$\{([A-Za-z_][\w.-]*)(?=[:}?])|%env\((?:\w+:)*(\w+)\)%|\bENV(?:\[|\.fetch\()["'](\w+)/g;

/** Each key by its full name, sections included, since code may ask for a whole section. */
function flattened(entries: readonly Entry[], separator: string, prefix = ''): Entry[] {
  return entries.flatMap((entry) => {
    if (entry.key === '' || entry.key.startsWith('$')) return [];
    const key = prefix + entry.key;
    return [{ ...entry, key }, ...(isList(entry) ? [] : flattened(entry.children, separator, key + separator))];
  });
}

async function settingsOf(path: string, text: string): Promise<Entry[]> {
  const format = settingsFormatOf(path);
  if (format === 'env') return variablesOfEnv(text);
  if (format === 'dockerfile') return variablesOfDockerfile(text);
  const entries = await readEntries(path, text);
  if (format === 'compose') return variablesOfCompose(entries);
  if (entries.some(({ key }) => OTHER_DOCUMENT.test(key))) return [];
  return flattened(entries, /^appsettings/i.test(nameOf(path)) ? ':' : '.');
}

/** A value that takes another setting's is shown to models as the notation `${}(key)`. */
export async function extractSettings(path: string, text: string, facts: FactsBuilder): Promise<void> {
  const settings = uniqueBy(await settingsOf(path, text), ({ key }) => key).toSorted((a, b) => a.line - b.line);
  if (settings.length > MAX_SETTINGS) return;
  for (const { key, line, endLine, value = '' } of settings) {
    // Routes may be put under a path from the settings. Any other value might be a secret, and is not stored.
    const type = /^\/[\w/.-]*$/.test(value) ? literal(TEXT, value, line) : UNKNOWN;
    const setting = facts.declare({ name: key, kind: 'setting', parent: 0, startLine: line, endLine, type });
    for (const match of value.matchAll(PLACEHOLDER)) {
      const other = match[1] ?? match[2] ?? match[3]!;
      if (other !== key) facts.notation(setting, line, call(name('${}', 0), [literal(TEXT, other, line)]));
    }
  }
}
