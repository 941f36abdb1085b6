import * as z from 'zod';
import { SYMBOL_KINDS } from '../../code/facts/declaration.ts';
import { searchNames } from '../../code/lookup/name-search.ts';
import { linesOfNotes, readWithNotes } from '../notes/on-subjects.ts';
import { defineOperation } from '../operation.ts';
import { LIMIT_FLAG, queryInput } from './inputs.ts';
import { headingOf, infoOf } from './symbol-info.ts';
import { andMore } from './wording.ts';

export const search = defineOperation({
  name: 'codegraph_search',
  summary: 'Find symbols by name, and give their locations',
  input: z.object({
    query: queryInput.describe('A name, or parts of one'),
    kind: z.enum(SYMBOL_KINDS).exclude(['file']).optional().describe('Only symbols of this kind'),
    limit: z.int().min(1).default(10).describe('The most symbols to list'),
  }),
  run: ({ query, kind, limit }, context) =>
    readWithNotes(context, (graph, notesOf) => {
      const found = searchNames(graph, query).filter((symbol) => kind === undefined || symbol.kind === kind);
      const shown = found.slice(0, limit);
      return { symbols: shown.map(infoOf), ...notesOf([shown])[0], omitted: Math.max(0, found.length - limit) };
    }),
  render: ({ symbols, omitted, notes }) =>
    [...symbols.map(headingOf), ...andMore(omitted, 'raise the limit'), ...linesOfNotes({ notes })].join('\n') ||
    'No results.',
  command: { usage: 'query <query...>', flags: { kind: '-k, --kind <kind>', limit: LIMIT_FLAG } },
});
