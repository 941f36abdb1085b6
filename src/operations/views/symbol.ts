import * as z from 'zod';
import { uniqueBy } from '../../base/collections.ts';
import { ClewError } from '../../base/errors.ts';
import { clip } from '../../base/shorten.ts';
import { nameOf } from '../../code/files/paths.ts';
import { searchNames } from '../../code/lookup/name-search.ts';
import { dependentsOf, isTest } from '../../code/retrieval/dependents.ts';
import { callsFrom, callsTo, productFirst } from '../../code/retrieval/neighbours.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { type CodeSymbol, type Edge, labelOf, type PossibleCall } from '../../code/store/graph-types.ts';
import { nameInput } from '../code/inputs.ts';
import { listingOf } from './listing.ts';
import { lineInput, markedLine } from './marked-line.ts';
import { listOf, type Mention, type MentionList, mentionOf, viaOf } from './mention.ts';
import { notesOnSymbol } from './notes.ts';
import { defineView } from './view.ts';

const MAX_CODE_LENGTH = 140;
const MAX_SUGGESTIONS = 8;
const MAX_SUGGESTED_FILES = 3;
const TEST_REACH = { depth: 4, maxWidth: 300 };

/** A path may hold a `#` too, so each is tried as the end of the key's path. */
export function requireSymbol(graph: CodeGraph, key: string): CodeSymbol {
  const candidates = [...key.matchAll(/#|$/g)].flatMap(({ index }) => graph.symbolsIn(key.slice(0, index)));
  const found = candidates.find((candidate) => candidate.key === key);
  if (found) return found;
  const advice = 'It may have been renamed or moved. Type its name in the question box.';
  throw new ClewError('NOT_FOUND', `The project has no symbol ${clip(key, MAX_CODE_LENGTH)}. ${advice}`);
}

function usersOf(graph: CodeGraph, target: CodeSymbol): { callers: MentionList; others: MentionList[] } {
  const site = (use: Edge | PossibleCall): Mention => ({
    ...mentionOf(use.from, use.line),
    detail: clip(graph.lines(use.from.file)[use.line - 1]?.trim() ?? '', MAX_CODE_LENGTH),
    ...viaOf('kind' in use ? labelOf(use) : undefined),
  });
  const inProduct = <Use extends { from: CodeSymbol }>(uses: Use[]): Use[] =>
    uses.filter(({ from }) => isTest(target) || !isTest(from)).toSorted((a, b) => productFirst(a.from, b.from));
  const untyped = target.kind === 'method' ? graph.possibleCalls(target.name) : [];
  return {
    callers: listOf('Callers', inProduct(callsTo(graph, target)), site),
    others: [
      listOf('Subtypes', inProduct(graph.edgesTo(target, ['extends', 'implements'])), ({ from }) => mentionOf(from)),
      listOf('References', inProduct(graph.edgesTo(target, ['references'])), site),
      listOf('Possible callers', inProduct(untyped), site),
    ],
  };
}

function testsOf(graph: CodeGraph, target: CodeSymbol): MentionList {
  const tests = dependentsOf(graph, [target], TEST_REACH).filter((dependent) => isTest(dependent.symbol));
  const nearest = uniqueBy(tests, ({ symbol: { id, kind, file } }) => (kind === 'file' ? file : id));
  return listOf('Tests', nearest, ({ symbol: test, line, distance, isInferred }) => ({
    ...mentionOf(test, line),
    isInferred,
    via: distance > 1 ? `${distance} steps away` : undefined,
  }));
}

export const symbol = defineView(z.object({ key: z.string(), ...lineInput }), (input, context) =>
  context.read((graph) => {
    const target = requireSymbol(graph, input.key);
    const marked = markedLine(graph, target, input);
    const parent = target.parent === undefined ? undefined : graph.symbol(target.parent);
    const { callers, others } = usersOf(graph, target);
    const end = (edge: Edge): Mention => ({ ...mentionOf(edge.to), ...viaOf(labelOf(edge)) });
    const parts = [
      listOf('Supertypes', graph.edgesFrom(target, ['extends', 'implements']), end),
      listOf('Members', graph.edgesFrom(target, ['contains']), (edge) => ({ ...end(edge), name: edge.to.name })),
    ];
    const isFilled = ({ mentions }: MentionList): boolean => mentions.length > 0;
    return {
      ...mentionOf(target),
      owner: parent && parent.kind !== 'file' ? mentionOf(parent) : undefined,
      marked,
      listing: listingOf(graph, target, marked?.line ?? input.line),
      notes: notesOnSymbol(context.settings, graph, target),
      incoming: [callers, testsOf(graph, target), ...others.filter(isFilled)],
      outgoing: [...parts.filter(isFilled), listOf('Callees', callsFrom(graph, target), end)],
    };
  }),
);

/** The files whose names start with the last part of `text`, and whose paths hold all of it. */
function filesNamed(graph: CodeGraph, text: string): CodeSymbol[] {
  const wanted = text.trim().toLowerCase();
  return graph
    .files()
    .filter(({ path, skipped }) => !skipped && path.toLowerCase().includes(wanted))
    .filter(({ path }) => nameOf(path).toLowerCase().startsWith(nameOf(wanted)))
    .toSorted((a, b) => Number(b.role === 'product') - Number(a.role === 'product') || a.path.length - b.path.length)
    .slice(0, MAX_SUGGESTIONS)
    .flatMap(({ path }) => graph.symbolsIn(path).filter(({ kind }) => kind === 'file'));
}

export const names = defineView(z.object({ text: nameInput }), ({ text }, context) =>
  context.read((graph) => {
    const [symbols, files] = [searchNames(graph, text), filesNamed(graph, text)];
    const room = MAX_SUGGESTIONS - Math.min(files.length, MAX_SUGGESTED_FILES);
    const offered = /[./]/.test(text) ? [...files, ...symbols] : [...symbols.slice(0, room), ...files];
    return uniqueBy(offered, ({ id }) => id)
      .slice(0, MAX_SUGGESTIONS)
      .map((found) => mentionOf(found));
  }),
);
