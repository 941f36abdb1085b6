import * as z from 'zod';
import { groupBy } from '../../base/collections.ts';
import { counted } from '../../base/counts.ts';
import { ClewError } from '../../base/errors.ts';
import { indexPathOf } from '../../code/files/written-path.ts';
import { isInFolder, normaliseFolder } from '../../code/retrieval/folders.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import { defineOperation } from '../operation.ts';
import { LIMIT_FLAG, nameInput } from './inputs.ts';
import { infoOf, labelOf, spanOf, type SymbolInfo } from './symbol-info.ts';
import { andMore, indent } from './wording.ts';

export interface SymbolList {
  symbols: SymbolInfo[];
  omitted: number;
}

function listLines({ symbols, omitted }: SymbolList, title: string): string[] {
  if (symbols.length === 0) return [];
  const files = [...groupBy(symbols, ({ file }) => file)].map(
    ([file, inFile]) =>
      `${file}: ${inFile.map((symbol) => `${symbol.kind} ${labelOf(symbol)}:${spanOf(symbol)}`).join(', ')}`,
  );
  const more = andMore(omitted, 'raise the limit, or name a folder');
  return [`${title}: ${counted(symbols.length + omitted, 'symbol')}`, ...indent([...files, ...more])];
}

export const unused = defineOperation({
  name: 'codegraph_unused',
  summary: 'List the code that nothing reaches, and the code that only tests reach',
  input: z.object({
    folder: nameInput.optional().describe("Only this folder, from the project's root"),
    limit: z.int().min(1).default(200).describe('The most symbols in each list'),
  }),
  async run({ folder = '', limit }, context) {
    const { findUnused } = await import('../../code/usage/find-unused.ts');
    return context.read((graph) => {
      const within = normaliseFolder(indexPathOf(graph.root, folder));
      if (!graph.files().some(({ path }) => isInFolder(path, within)))
        throw new ClewError(
          'NOT_FOUND',
          `No files in ${folder || graph.root}. Run "clew files" to see what is indexed.`,
        );
      const list = (all: readonly CodeSymbol[]): SymbolList => {
        const symbols = all.filter(({ file }) => isInFolder(file, within));
        return { symbols: symbols.slice(0, limit).map(infoOf), omitted: Math.max(0, symbols.length - limit) };
      };
      const found = findUnused(graph);
      return { unused: list(found.unused), onlyTested: list(found.onlyTested) };
    });
  },
  render: (found) =>
    [...listLines(found.unused, 'Unused'), ...listLines(found.onlyTested, 'Used only by tests')].join('\n') ||
    'Nothing is known to be unused.',
  command: { usage: 'unused [folder]', flags: { limit: LIMIT_FLAG } },
});
