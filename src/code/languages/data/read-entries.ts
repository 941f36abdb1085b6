import { extensionOf } from '../../files/paths.ts';
import type { Entry, EntryReader } from './entry.ts';

async function readerOf(extension: string): Promise<EntryReader> {
  switch (extension) {
    case 'yaml':
    case 'yml':
      return (await import('./yaml.ts')).readYaml;
    case 'json':
    case 'json5':
    case 'jsonc':
    case 'arb':
      return (await import('./json.ts')).readJson;
    case 'toml':
      return (await import('./toml.ts')).readToml;
    case 'php':
      return (await import('./php-array.ts')).readPhpArray;
    case 'properties':
      return (await import('./lines.ts')).readProperties;
    default:
      return (await import('./lines.ts')).readIni;
  }
}

/** The top-level keys of a file, read as its extension says. A parser is loaded when its first file comes. */
export async function readEntries(path: string, text: string): Promise<Entry[]> {
  return (await readerOf(extensionOf(path)))(text);
}
