import { counted } from '../../../base/counts.ts';
import { uniqueBy } from '../../../base/collections.ts';
import { type CodeSymbol, compareSymbols, type Edge } from '../../store/graph-types.ts';
import { packDefinitions } from './names.ts';
import { ownersOf, rankedHits } from '../answer-search.ts';
import { spotOf } from '../answer.ts';
import { dependentsOf, FAR, isTest, testFilesAmong } from '../dependents.ts';
import type { Draft } from '../pack/draft.ts';
import { spotList, usesLabel, usesOf } from '../pack/footer.ts';
import type { Mentions } from '../question/mentions.ts';
import { overrideChain } from '../neighbours.ts';
import { packCallSites } from '../pack/symbols.ts';
import type { Question } from '../question/question.ts';

const MAX_SUBJECTS = 4;
const MAX_LISTED = 16;

function subjectsOf(draft: Draft, question: Question, mentions: Mentions): CodeSymbol[] {
  const named = mentions.definitions.flat();
  if (named.length > 0) return named.slice(0, MAX_SUBJECTS);
  const inPlaces = mentions.places.flatMap(({ file, line }) =>
    line === undefined
      ? draft.graph.symbolsIn(file.path).filter(({ kind }) => kind === 'file')
      : (draft.graph.symbolAt(file.path, line) ?? []),
  );
  // A name that isn't there is never replaced by whatever shares a word with it.
  return inPlaces.length > 0 || question.names.length > 0
    ? inPlaces
    : ownersOf(rankedHits(draft, question, mentions)).slice(0, 1);
}

/** With the overrides, which a new signature breaks. A file is used through what it declares. */
function allUsesOf(draft: Draft, symbol: CodeSymbol): Edge[] {
  const { graph } = draft;
  if (symbol.kind === 'file') {
    return graph
      .symbolsIn(symbol.file)
      .flatMap((inner) => usesOf(graph, inner).filter(({ from }) => from.file !== symbol.file));
  }
  const overrides = overrideChain(graph, symbol, 'out')
    .filter((method) => !isTest(method))
    .toSorted(compareSymbols);
  return [
    ...usesOf(graph, symbol),
    ...overrides.map((from): Edge => ({ kind: 'implements', from, to: symbol, line: from.line })),
  ];
}

function noteImpact(draft: Draft, symbol: CodeSymbol, uses: readonly Edge[], limit: number): void {
  const { graph, selection } = draft;
  const dependents = dependentsOf(graph, [symbol], FAR);
  const tests = testFilesAmong(dependents);
  const indirect = dependents
    .filter(({ symbol: other, distance }) => distance === 2 && !isTest(other))
    .map(({ symbol: other }) => spotOf(other));
  const unshown = uses
    .filter(({ from, line }) => !selection.has(from.file, line))
    .map(({ from, line }) => spotOf(from, line));
  const possible =
    symbol.kind === 'method' ? graph.possibleCalls(symbol.name).map(({ from, line }) => spotOf(from, line)) : [];
  draft.noteList(
    'dependents',
    MAX_LISTED,
    (count) => {
      const lists = [
        spotList(usesLabel(uses), [], 0),
        ...(unshown.length > 0 ? [spotList('Not shown', unshown, count)] : []),
        ...(indirect.length > 0
          ? [spotList(`Through them, ${counted(indirect.length, 'symbol')}`, indirect, count)]
          : []),
        ...(possible.length > 0 ? [spotList('Possible, on untyped receivers', possible, Math.ceil(count / 2))] : []),
      ];
      return {
        name: spotOf(symbol).name,
        lists,
        tests: tests.slice(0, count),
        moreTests: Math.max(0, tests.length - count),
      };
    },
    limit,
  );
}

/** "What breaks if I change X". Returns whether X was found. */
export function answerImpact(draft: Draft, question: Question, mentions: Mentions): boolean {
  const { selection } = draft;
  const subjects = subjectsOf(draft, question, mentions);
  if (subjects.length === 0) return false;
  const uses = subjects.map((symbol) => uniqueBy(allUsesOf(draft, symbol), ({ from, line }) => `${from.file}:${line}`));
  packDefinitions(draft, subjects, Math.min(selection.room, draft.share(0.25)));

  const reserve = Math.min(selection.room, draft.share(0.2));
  selection.room -= reserve;
  packCallSites(draft, uses.flat());
  selection.room += reserve;
  subjects.forEach((symbol, i) => noteImpact(draft, symbol, uses[i]!, selection.room / (subjects.length - i)));
  return true;
}
