import { preferring } from '../../../base/collections.ts';
import { partsOfWord, stem } from '../../../base/terms.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import type { Question } from '../question/question.ts';

const stemsOf = (name: string): string[] => partsOfWord(name).map(stem);

export function productTables(graph: CodeGraph): CodeSymbol[] {
  return graph.symbolsOfKind('table').filter(({ role }) => role !== 'test');
}

/**
 * "The orders table" is the table, whatever else has that name. People also write it in the other number, in several
 * words, or without the prefix that its framework adds, as with "the order line table" for `shop_order_lines`.
 */
export function tablesNamedBy(graph: CodeGraph, { text, names, words }: Question): CodeSymbol[] {
  if (!/\btable\b/i.test(text)) return [];
  const written = [...names, ...words].filter((word) => word.toLowerCase() !== 'table');
  const asked = new Set(written.flatMap(stemsOf));
  const fits = productTables(graph).flatMap((table) => {
    const parts = stemsOf(table.name);
    const spelled = asked.has(parts[0]!) ? parts : parts.slice(1);
    if (spelled.length === 0 || !spelled.every((part) => asked.has(part))) return [];
    return { table, last: parts.at(-1), fit: spelled.length + spelled.length / parts.length };
  });
  const beforeTable = stemsOf(/(\w+)\W+table\b/i.exec(text)?.[1] ?? '').at(-1);
  const near = preferring(fits, ({ last }) => last === beforeTable);
  const best = Math.max(...near.map(({ fit }) => fit));
  const tables = near.filter(({ fit }) => fit === best).map(({ table }) => table);
  return [...preferring(tables, ({ name }) => written.some((word) => word.toLowerCase() === name.toLowerCase()))];
}
