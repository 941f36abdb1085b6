import * as z from 'zod';
import { requireFile } from '../../code/lookup/require-named.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import { listingOf } from './listing.ts';
import { lineInput, markedLine } from './marked-line.ts';
import { listOf, mentionOf } from './mention.ts';
import { notesOnFiles, shownNote } from './notes.ts';
import { defineView } from './view.ts';

const MAX_OUTLINED = 1500;

export const file = defineView(z.object({ path: z.string(), ...lineInput }), (input, context) =>
  context.read((graph) => {
    const { path, language, role, lines } = requireFile(graph, input.path);
    const symbols = graph.symbolsIn(path);
    const depthOf = ({ parent }: CodeSymbol): number => (parent === undefined ? 0 : 1 + depthOf(graph.symbol(parent)));
    const outlined = symbols.filter(({ kind }) => kind !== 'file' && kind !== 'field');
    const outline = outlined
      .slice(0, MAX_OUTLINED)
      .map((symbol) => ({ ...mentionOf(symbol), name: symbol.name, depth: depthOf(symbol) - 1 }));
    const usedIds = graph.usedFiles([graph.file(path)!]).toSorted(([, a], [, b]) => b - a);
    const used = usedIds.map(([id]) => graph.catalog.byId[id]!.path);
    const whole = { file: path, startLine: 1, endLine: lines };
    const marked = markedLine(graph, whole, input);
    return {
      path,
      marked,
      language,
      role,
      lineCount: lines,
      outline,
      unlisted: outlined.length - outline.length,
      notes: notesOnFiles(context.settings, graph, [path]).map((note) => shownNote(graph, note)),
      uses: listOf('Uses', used, (key) => ({ key, name: key.split('/').at(-1)!, kind: 'file', file: key, line: 1 })),
      listing: listingOf(graph, whole, marked?.line ?? input.line),
    };
  }),
);
