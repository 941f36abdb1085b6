import { visit } from 'jsonc-parser';
import { type Entry, makeEntry, MAX_DEPTH } from './entry.ts';

/** Comments and trailing commas are allowed. */
export function readJson(text: string): Entry[] {
  const open: Entry[] = [];
  const roots: Entry[] = [];
  let property: Entry | undefined;

  const add = (line: number): Entry => {
    const entry = property ?? makeEntry('', line + 1);
    property = undefined;
    if (open.length <= MAX_DEPTH) (open.at(-1)?.children ?? roots).push(entry);
    entry.endLine = line + 1;
    return entry;
  };
  const begin = (_offset: number, _length: number, line: number): void => void open.push(add(line));
  const end = (offset: number, _length: number, line: number): void => {
    const entry = open.pop();
    property = undefined;
    // What is left open ends with its last key, not after the file's last line.
    if (entry) entry.endLine = /[}\]]/.test(text[offset] ?? '') ? line + 1 : (entry.children.at(-1) ?? entry).endLine;
  };
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (key, _offset, _length, line) => void (property = makeEntry(key, line + 1)),
      onLiteralValue: (value: unknown, _offset, _length, line) => void (add(line).value = String(value)),
    },
    { allowTrailingComma: true },
  );
  return roots[0]?.children ?? [];
}
