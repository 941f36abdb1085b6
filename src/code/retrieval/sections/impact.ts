import { counted } from '../../../base/counts.ts';
import { uniqueBy } from '../../../base/collections.ts';
import { type CodeSymbol, compareSymbols, type Edge } from '../../store/graph-types.ts';
import { type DeclaringPlaces, groupPlaces } from '../../lookup/places.ts';
import { packDefinitions } from './names.ts';
import { spotOf } from '../answer.ts';
import { dependentsOf, FAR, isTest, testFilesAmong } from '../dependents.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { spotList, usesLabel, usesOf } from '../pack/footer.ts';
import type { Reading } from '../question/understand.ts';
import { isKey } from './keys.ts';
import type { AnsweredShare } from './section.ts';
import { overrideChain } from '../neighbours.ts';
import { packCallSites } from '../pack/symbols.ts';

const MAX_SUBJECTS = 4;
const MAX_LISTED = 8;

function subjectsOf({ graph, mentions }: Reading): CodeSymbol[] {
  const named = mentions.definitions.flat();
  if (named.length > 0) return groupPlaces(named).slice(0, MAX_SUBJECTS).flat();
  return mentions.places.flatMap(({ file, line }) =>
    line === undefined
      ? graph.symbolsIn(file.path).filter(({ kind }) => kind === 'file')
      : (graph.symbolAt(file.path, line) ?? []),
  );
}

/** With the overrides, which a new signature breaks. A file is used through what it declares. */
function allUsesOf(builder: AnswerBuilder, symbol: CodeSymbol): Edge[] {
  const { graph } = builder;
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

function noteImpact(builder: AnswerBuilder, places: DeclaringPlaces, uses: readonly Edge[], limit: number): void {
  const [symbol] = places;
  const { graph, selection } = builder;
  const dependents = dependentsOf(graph, places, FAR);
  const tests = testFilesAmong(dependents);
  const indirect = dependents
    .filter(({ symbol: other, distance }) => distance === 2 && !isTest(other))
    .map(({ symbol: other }) => spotOf(other));
  const unshown = uses
    .filter(({ from, line }) => !selection.has(from.file, line))
    .map(({ from, line }) => spotOf(from, line));
  const possible =
    symbol.kind === 'method' ? graph.possibleCalls(symbol.name).map(({ from, line }) => spotOf(from, line)) : [];
  builder.noteList(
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

export function showImpact(builder: AnswerBuilder, symbols: readonly CodeSymbol[]): void {
  const { selection } = builder;
  const subjects = groupPlaces(symbols);
  const uses = subjects.map((places) =>
    uniqueBy(
      places.flatMap((symbol) => allUsesOf(builder, symbol)),
      ({ from, line }) => `${from.file}:${line}`,
    ),
  );
  packDefinitions(
    builder,
    subjects.flatMap((places) => places.slice(0, MAX_LISTED)),
    Math.min(selection.room, builder.share(0.1)),
  );

  const reserve = Math.min(selection.room, builder.share(0.2));
  selection.room -= reserve;
  packCallSites(builder, uses.flat());
  selection.room += reserve;
  subjects.forEach((places, i) => noteImpact(builder, places, uses[i]!, selection.room / (subjects.length - i)));
}

/** "What breaks if I change X". */
export function impactSection(builder: AnswerBuilder, reading: Reading): AnsweredShare {
  const subjects = reading.question.asksUses ? subjectsOf(reading) : [];
  if (subjects.length === 0) return 'nothing';
  showImpact(builder, subjects);
  return subjects.every(isKey) ? 'most' : 'all';
}
