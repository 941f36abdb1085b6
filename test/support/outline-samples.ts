import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../outline/', import.meta.url);

function readSample(fileName: string) {
  const [, ...parts] = readFileSync(new URL(fileName, FOLDER), 'utf8').split(/^=== (.+)\r?\n/m);
  const sections = parts.flatMap((title, at) => (at % 2 === 0 ? [[title, parts[at + 1]]] : []));
  const { symbols, edges, ...files } = Object.fromEntries(sections) as Record<string, string>;
  const linesOf = (text: string) => text.trim().split(/\r?\n/);
  return { language: fileName.replace('.txt', ''), files, symbols: linesOf(symbols), edges: linesOf(edges) };
}

/** Each file in `test/outline/` has a section for each file of a small project, then all its `symbols` and `edges`. */
export const OUTLINE_SAMPLES = readdirSync(FOLDER).toSorted().map(readSample);
