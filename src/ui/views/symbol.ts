import * as z from 'zod';
import { uniqueBy } from '../../base/collections.ts';
import { ClewError } from '../../base/errors.ts';
import { dependentsOf, isTest } from '../../code/retrieval/dependents.ts';
import { callsFrom, callsTo, productFirst } from '../../code/retrieval/neighbours.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { type CodeSymbol, type Edge, labelOf, type PossibleCall } from '../../code/store/graph-types.ts';
import { nameInput } from '../../operations/code/inputs.ts';
import { searchNames } from '../../operations/code/name-search.ts';
import { clip } from '../../operations/code/wording.ts';
import { listingOf } from './listing.ts';
import { listOf, type Mention, type MentionList, mentionOf } from './mention.ts';
import { notesOnSymbol } from './notes.ts';
import { defineView } from './view.ts';

const MAX_CODE_LENGTH = 140;
const MAX_SUGGESTIONS = 8;
const TEST_REACH = { depth: 4, maxWidth: 300 };

/** A path may hold a `#` too, so each is tried as the end of the key's path. */
function requireSymbol(graph: CodeGraph, key: string): CodeSymbol {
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
    via: 'kind' in use ? labelOf(use) : undefined,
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
  return listOf('Tests', nearest, ({ symbol: test, distance }) => ({
    ...mentionOf(test),
    via: distance > 1 ? `${distance} steps away` : undefined,
  }));
}

export const symbol = defineView(z.object({ key: z.string(), line: z.int().optional() }), ({ key, line }, context) =>
  context.read((graph) => {
    const target = requireSymbol(graph, key);
    const parent = target.parent === undefined ? undefined : graph.symbol(target.parent);
    const { callers, others } = usersOf(graph, target);
    const end = (edge: Edge): Mention => ({ ...mentionOf(edge.to), via: labelOf(edge) });
    const parts = [
      listOf('Supertypes', graph.edgesFrom(target, ['extends', 'implements']), end),
      listOf('Members', graph.edgesFrom(target, ['contains']), (edge) => ({ ...end(edge), name: edge.to.name })),
    ];
    const isFilled = ({ mentions }: MentionList): boolean => mentions.length > 0;
    return {
      ...mentionOf(target),
      owner: parent && parent.kind !== 'file' ? mentionOf(parent) : undefined,
      listing: listingOf(graph, target, line),
      notes: notesOnSymbol(context.settings, graph, target),
      incoming: [callers, testsOf(graph, target), ...others.filter(isFilled)],
      outgoing: [...parts.filter(isFilled), listOf('Callees', callsFrom(graph, target), end)],
    };
  }),
);

export const names = defineView(z.object({ text: nameInput }), ({ text }, context) =>
  context.read((graph) =>
    searchNames(graph, text)
      .slice(0, MAX_SUGGESTIONS)
      .map((found) => mentionOf(found)),
  ),
);
