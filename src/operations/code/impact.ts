import * as z from 'zod';
import { groupBy } from '../../base/collections.ts';
import { counted } from '../../base/counts.ts';
import type { DeclaringPlaces } from '../../code/lookup/places.ts';
import { requireDefinitions } from '../../code/lookup/require-named.ts';
import { dependentsOf, isTest, testFilesAmong } from '../../code/retrieval/dependents.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { readWithNotes } from '../notes/on-subjects.ts';
import { defineOperation } from '../operation.ts';
import { FILE_FLAG, fileInput, symbolInput } from './inputs.ts';
import { perDefinition, renderPerDefinition } from './per-definition.ts';
import { headingOf, infoOf, labelOf, type SymbolInfo } from './symbol-info.ts';
import { andMore, indent } from './wording.ts';

const MAX_FILES_SHOWN = 25;
const MAX_SYMBOLS_SHOWN = 8;
/** What lies beyond the depth is counted until one step adds more than this. */
const MAX_COUNTED_WIDTH = 5000;
const SEE_ALL = "the command's --json lists all";

export interface Dependent {
  symbol: SymbolInfo;
  /** The line on which it uses the changed symbol, or a dependent that is one step nearer. */
  line: number;
  depth: number;
  isTest: boolean;
  /** The way to it has an edge that rests on a name or a literal alone. */
  inferred?: true;
}

/** What the depth left out. */
export interface Beyond {
  dependents: number;
  /** The test files among them that the list doesn't name. */
  testFiles: number;
  /** The depth of the farthest. */
  depth: number;
  /** Whether counting stopped early, so that there are still more. */
  isPartial: boolean;
}

export interface Impact {
  symbol: SymbolInfo;
  dependents: Dependent[];
  /** Absent if the list is whole. */
  beyond?: Beyond;
}

function impactOf(graph: CodeGraph, places: DeclaringPlaces, depth: number): Impact {
  const [target] = places;
  const within = dependentsOf(graph, places, { depth });
  const dependents = within.map(({ symbol, line, distance, isInferred }): Dependent => ({
    symbol: infoOf(symbol),
    line,
    depth: distance,
    isTest: isTest(symbol),
    ...(isInferred && { inferred: true }),
  }));
  const maxWidth = Math.max(MAX_COUNTED_WIDTH, within.length);
  const farther = dependentsOf(graph, places, { depth: Infinity, maxWidth }).slice(within.length);
  if (farther.length === 0) return { symbol: infoOf(target), dependents };
  const listedTests = new Set(testFilesAmong(within));
  const farthest = farther.at(-1)!.distance;
  const beyond = {
    dependents: farther.length,
    testFiles: testFilesAmong(farther).filter((file) => !listedTests.has(file)).length,
    depth: farthest,
    isPartial: farther.filter(({ distance }) => distance === farthest).length > maxWidth,
  };
  return { symbol: infoOf(target), dependents, beyond };
}

function beyondLines(beyond: Beyond | undefined): string[] {
  if (!beyond) return [];
  const { dependents, testFiles, depth, isPartial } = beyond;
  const count = `${isPartial ? 'at least ' : ''}${counted(dependents, 'more dependent')}`;
  const tests = testFiles > 0 ? `, with ${counted(testFiles, 'more test file')}` : '';
  return [`The depth cut this list: ${count} down to depth ${depth}${tests}. Raise the depth to see them.`];
}

function section(title: string, dependents: readonly Dependent[]): string[] {
  if (dependents.length === 0) return [];
  const files = [...groupBy(dependents, ({ symbol }) => symbol.file)];
  const lines = files.slice(0, MAX_FILES_SHOWN).map(([file, inFile]) => `${file}: ${nameEach(inFile)}`);
  return [title, ...indent([...lines, ...andMore(files.length - lines.length, SEE_ALL)])];
}

function nameEach(dependents: readonly Dependent[]): string {
  const names = dependents
    .slice(0, MAX_SYMBOLS_SHOWN)
    .map(({ symbol, line, inferred }) => `${labelOf(symbol)}:${line}${inferred ? ' (inferred)' : ''}`);
  const omitted = dependents.length - names.length;
  return names.join(', ') + (omitted > 0 ? ` and ${omitted} more` : '');
}

function impactLines({ symbol, dependents, beyond }: Impact): string[] {
  const files = new Set(dependents.map((dependent) => dependent.symbol.file));
  const tests = dependents.filter((dependent) => dependent.isTest);
  const others = dependents.filter((dependent) => !dependent.isTest);
  const extent = dependents.length > 0 ? ` in ${counted(files.size, 'file')}` : '';
  return [
    `${headingOf(symbol)}: ${counted(dependents.length, 'dependent')}${extent}`,
    ...[...groupBy(others, ({ depth }) => depth)].flatMap(([depth, level]) =>
      section(depth === 1 ? 'Directly' : `At depth ${depth}`, level),
    ),
    ...section('Tests', tests),
    ...beyondLines(beyond),
  ];
}

export const impact = defineOperation({
  name: 'codegraph_impact',
  summary: 'List what depends on a symbol, and the tests that reach it',
  input: z.object({
    symbol: symbolInput,
    file: fileInput,
    depth: z.int().min(1).max(50).default(2).describe('How many steps to follow'),
  }),
  run: ({ symbol, file, depth }, context) =>
    readWithNotes(context, (graph, notesOf) =>
      perDefinition(requireDefinitions(graph, symbol, file), notesOf, (_, places) => impactOf(graph, places, depth)),
    ),
  render: (answers) => renderPerDefinition(answers, impactLines),
  command: { usage: 'impact <symbol>', flags: { file: FILE_FLAG, depth: '-d, --depth <n>' } },
});
