import { uniqueBy } from '../../../base/collections.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { extensionOf, nameSet } from '../../files/paths.ts';
import { translationAt } from '../../files/translations.ts';
import { type Entry, isList } from '../data/entry.ts';
import { readEntries } from '../data/read-entries.ts';
import { readGettext, readXmlCatalogue } from './catalogues.ts';

const MAX_MESSAGES = 20_000;
/** A longer key is a paragraph, which no extractor keeps as a literal. */
const MAX_KEY_LENGTH = 160;
const XML_FORMATS = nameSet('xlf xliff resx xml');
const PLURAL_FORMS = nameSet('zero one two few many other');
const TEXT_FIELDS = nameSet('message defaultMessage string');
const NOTE_FIELDS = nameSet('description placeholders comment context developer_comment');

/** Whether what it holds is one text: in its plural forms, or with notes for translators. */
function isOneMessage(entry: Entry): boolean {
  const keys = entry.children.map(({ key }) => key);
  if (keys.length === 0 || isList(entry)) return true;
  if (keys.length > 1 && keys.every((key) => PLURAL_FORMS.has(key))) return true;
  return keys.includes('defaultMessage');
}

/** In a browser extension's file, every key holds a `message`. */
function isAnnotated({ children }: Entry): boolean {
  return (
    children.some(({ key }) => TEXT_FIELDS.has(key)) &&
    children.every(({ key }) => TEXT_FIELDS.has(key) || NOTE_FIELDS.has(key))
  );
}

function flattened(entries: readonly Entry[], prefix: string): Entry[] {
  const areAnnotated = prefix === '' && entries.every(isAnnotated);
  return entries.flatMap((entry) => {
    if (entry.key === '' || entry.key.startsWith('@')) return [];
    const key = prefix + entry.key;
    return areAnnotated || isOneMessage(entry) ? [{ ...entry, key }] : flattened(entry.children, `${key}.`);
  });
}

async function messagesOf(path: string, text: string): Promise<Entry[]> {
  const extension = extensionOf(path);
  if (extension === 'po' || extension === 'pot') return readGettext(text);
  if (XML_FORMATS.has(extension)) return readXmlCatalogue(text);
  const { set, locale } = translationAt(path)!;
  const entries = await readEntries(path, text);
  if (extension === 'php') return flattened(entries, `${set.slice(set.indexOf('*/') + 2, -'.php'.length)}.`);
  const isLocale = ({ key }: Entry): boolean => key.replace('_', '-') === locale.replace('_', '-');
  return flattened(entries.every(isLocale) ? entries.flatMap(({ children }) => children) : entries, '');
}

/** A message is named by its full key, which leaves out the locale, and in PHP starts with the file's name. */
export async function extractMessages(path: string, text: string, facts: FactsBuilder): Promise<void> {
  const messages = (await messagesOf(path, text)).filter(({ key }) => key !== '' && key.length <= MAX_KEY_LENGTH);
  for (const { key, line, endLine } of uniqueBy(messages, ({ key }) => key).slice(0, MAX_MESSAGES)) {
    if (!key.includes('\n')) facts.declare({ name: key, kind: 'message', parent: 0, startLine: line, endLine });
  }
}
