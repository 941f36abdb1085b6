/** A key of a data file with what it holds, whatever the format. */
export interface Entry {
  /** Empty for an item of a list. */
  key: string;
  line: number;
  endLine: number;
  /** The text of a string, a number or a boolean. */
  value: string | undefined;
  children: Entry[];
}

/** Reads what it can of a broken file. */
export type EntryReader = (text: string) => Entry[];

/** Keys that lie deeper belong to data, and name nothing that code asks for. */
export const MAX_DEPTH = 12;

export function makeEntry(key: string, line: number, endLine = line, value?: string, children: Entry[] = []): Entry {
  return { key, line, endLine: Math.max(line, endLine), value, children };
}

export function childNamed(entry: Entry | undefined, key: string): Entry | undefined {
  return entry?.children.find((child) => child.key === key);
}

export function isList({ children }: Entry): boolean {
  return children[0]?.key === '';
}
