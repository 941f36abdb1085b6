/** The formats that hold nothing but translations. */
import { linesOf } from '../../files/lines.ts';
import { type Entry, makeEntry } from '../data/entry.ts';
import { lineFinder } from '../frame/line-finder.ts';
import { attributeText, type Element, readElements, withoutEntities } from '../markup/elements.ts';

const GETTEXT_LINE = /^\s*(msg\w+(?:\[\d+\])?)?\s*"(.*)"\s*$/;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

/** A message's key is its original text. */
export function readGettext(text: string): Entry[] {
  const entries: Entry[] = [];
  let part = '';
  linesOf(text).forEach((line, at) => {
    const [, keyword, quoted] = GETTEXT_LINE.exec(line) ?? [];
    if (quoted === undefined) return;
    part = keyword ?? part;
    if (keyword === 'msgid') entries.push(makeEntry('', at + 1));
    const entry = entries.at(-1);
    if (!entry || part === 'msgctxt') return;
    entry.endLine = at + 1;
    if (part === 'msgid') entry.key += quoted.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
  });
  return entries;
}

/** XLIFF, .NET's resources and Android's. */
export function readXmlCatalogue(text: string): Entry[] {
  const lineAt = lineFinder(text);
  const elements = readElements(text, [], 'xml');
  const attribute = (element: Element, name: string): string | undefined => attributeText(text, element, name);
  const sources = new Map<Element, string>();
  for (const { name, parent, end, contentEnd } of elements) {
    const unit = parent?.name === 'segment' ? parent.parent : parent;
    const source = name === 'source' ? text.slice(end, contentEnd).replace(/^<!\[CDATA\[|\]\]>$/g, '') : undefined;
    if (unit && source !== undefined) sources.set(unit, withoutEntities(source).trim());
  }

  const keyOf = (element: Element): string | undefined => {
    const { name } = element;
    if (name === 'string' || name === 'plurals' || name === 'string-array') return attribute(element, 'name');
    if (name === 'data') {
      const isText = attribute(element, 'type') === undefined && attribute(element, 'mimetype') === undefined;
      return isText ? attribute(element, 'name')?.replace(/^[>$].*/, '') : undefined;
    }
    if (name !== 'trans-unit' && name !== 'unit') return undefined;
    // An id is often a number or a hash, and then code names the message by its source.
    const [id = '', source] = [attribute(element, 'id'), sources.get(element)];
    const isChosenId = /^[a-z][a-zA-Z._-]*\d?$/.test(id) && /\s/.test(source ?? ' ');
    return attribute(element, 'resname') ?? attribute(element, 'name') ?? (isChosenId ? id : (source ?? id));
  };
  return elements.flatMap((element) => {
    const key = keyOf(element);
    return key ? [makeEntry(key, lineAt(element.start), lineAt(element.contentEnd))] : [];
  });
}
