/** Formats that have a key and its value on a line. */
import { linesOf } from '../../files/lines.ts';
import { type Entry, makeEntry } from './entry.ts';

const PROPERTY = /^\s*(?![#!]|<{7}|={7}|>{7})((?:[^\s=:\\]|\\.){1,300})(?:\s*[=:]\s*|\s+|$)(.*)/;
const CONTINUED = /(?<!\\)(?:\\\\)*\\$/;
const SECTION = /^\s*\[([^\]]+)\]/;
const ASSIGNMENT = /^\s*([\p{L}\d_][^=:\s]*(?: [^=:\s]+){0,5})\s*[=:]\s*(.*)/u;

export function withoutUnicodeEscapes(text: string): string {
  return text.replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Java's properties. */
export function readProperties(text: string): Entry[] {
  const lines = linesOf(text);
  const entries: Entry[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, key, start = ''] = PROPERTY.exec(lines[at]!) ?? [];
    if (key === undefined) continue;
    const line = at + 1;
    let value = start;
    while (CONTINUED.test(lines[at]!) && at + 1 < lines.length) value = value.slice(0, -1) + lines[++at]!.trimStart();
    entries.push(makeEntry(withoutUnicodeEscapes(key).replace(/\\(.)/g, '$1'), line, at + 1, value));
  }
  return entries;
}

/** Sections of `key = value`. A line that is indented further than its key continues the value, as in Fluent's files. */
export function readIni(text: string): Entry[] {
  const entries: Entry[] = [];
  let section: Entry | undefined;
  let last: { entry: Entry; indent: number } | undefined;
  linesOf(text).forEach((line, at) => {
    const indent = line.search(/\S/);
    if (indent < 0 || /[#;]/.test(line[indent]!)) return;
    const title = SECTION.exec(line)?.[1];
    const [, key, value] = ASSIGNMENT.exec(line) ?? [];
    if (last && indent > last.indent) last.entry.endLine = at + 1;
    else if (title !== undefined) {
      entries.push((section = makeEntry(title.trim(), at + 1)));
      last = undefined;
    } else if (key !== undefined) {
      last = { entry: makeEntry(key, at + 1, at + 1, value?.trim()), indent };
      (section?.children ?? entries).push(last.entry);
    } else return;
    if (section) section.endLine = at + 1;
  });
  return entries;
}
