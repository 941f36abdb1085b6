import * as z from 'zod';
import { type Answer, type Spot, type SpotList, spotOf } from '../../code/retrieval/answer.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { charactersFor, queryInput } from '../../operations/code/inputs.ts';
import type { Context } from '../../operations/context.ts';
import type { PlacedNote } from '../../operations/notes/on-code.ts';
import { exploreInquiry } from '../../operations/search/explore-inquiry.ts';
import { inquire } from '../../operations/search/inquiry.ts';
import type { Settings } from '../../operations/settings.ts';
import { valueIn } from '../../tuning/config.ts';
import { type Line, linesBetween } from './listing.ts';
import { type Mention, type MentionList, mentionOf } from './mention.ts';
import { notesOnFiles, shownNote } from './notes.ts';
import { defineView } from './view.ts';

const MAX_FILES = 12;

export interface Excerpt {
  path: string;
  lines: Line[];
  /** Those whose code is among the lines. */
  symbols: Mention[];
}

/** Nothing, if its file went away since the question was answered. */
function mentionAt(graph: CodeGraph, { name, file, line, reason }: Spot & { reason?: string }): Mention[] {
  const around = graph.symbolsIn(file).filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const symbol = around.findLast((candidate) => spotOf(candidate).name === name) ?? graph.symbolAt(file, line);
  return symbol ? [{ ...mentionOf(symbol, line), via: reason }] : [];
}

function listFrom(graph: CodeGraph, { label, spots, more }: SpotList): MentionList {
  return { label, mentions: spots.flatMap((spot) => mentionAt(graph, spot)), omitted: more };
}

function runsOf(numbers: ReadonlySet<number>): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const number of [...numbers].toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs;
}

/** A note goes above the first line that is shown of what it is about. */
function attachNotes(graph: CodeGraph, { path, lines }: Excerpt, notes: readonly PlacedNote[]): void {
  for (const note of notes) {
    const { file, startLine, endLine } = note.target;
    const line = lines.find(({ number }) => file === path && startLine <= number && number <= endLine);
    if (line) (line.notes ??= []).push(shownNote(graph, note));
  }
}

function excerptOf(graph: CodeGraph, path: string, numbers: ReadonlySet<number>): Excerpt {
  const lines = runsOf(numbers).flatMap(([first, last]) => linesBetween(graph, path, first, last));
  const symbols = graph.symbolsIn(path).filter(({ kind, line }) => kind !== 'file' && numbers.has(line));
  return { path, lines, symbols: symbols.filter(({ kind }) => kind !== 'field').map((symbol) => mentionOf(symbol)) };
}

/** Files come in the order in which the flow reaches them, and every step's line is shown. */
function excerptsOf(settings: Settings, graph: CodeGraph, { flows, files }: Answer): Excerpt[] {
  const places = [
    ...flows.flat(),
    ...files.flatMap(({ path, lines }) => lines.map(({ number }) => ({ file: path, line: number }))),
  ];
  const numbers = new Map(places.map(({ file }) => [file, new Set<number>()]));
  for (const { file, line } of places) numbers.get(file)!.add(line);
  const paths = [...numbers.keys()].filter((path) => graph.file(path));
  const excerpts = paths.map((path) => excerptOf(graph, path, numbers.get(path)!));
  const notes = notesOnFiles(settings, graph, paths);
  for (const excerpt of excerpts) attachNotes(graph, excerpt, notes);
  return excerpts;
}

/** The page's links all lead into one index, so linked projects are not asked. */
async function exploreHere(context: Context, query: string): Promise<Answer> {
  const inquiry = await inquire(context, query, undefined);
  const budget = { characters: charactersFor(valueIn(inquiry.config, 'max_context_tokens')), files: MAX_FILES };
  const found = await exploreInquiry(context, { ...inquiry, sources: inquiry.sources.slice(0, 1) }, budget);
  if (inquiry.sources.length === 1) return found;
  return { ...found, notices: [...found.notices, 'Linked projects are left out here. "clew explore" asks them too.'] };
}

export const answer = defineView(z.object({ query: queryInput }), async ({ query }, context) => {
  const found = await exploreHere(context, query);
  return context.read((graph) => ({
    notices: found.notices,
    map: found.map,
    flows: found.flows.map((steps) => steps.flatMap((step) => mentionAt(graph, step))),
    excerpts: excerptsOf(context.settings, graph, found),
    dependents: found.dependents.map(({ name, lists, tests, moreTests }) => {
      const testFiles = tests.map((file) => ({ name: '(top level)', file, line: 1 }));
      const all = [...lists, ...(tests.length > 0 ? [{ label: 'Tests', spots: testFiles, more: moreTests }] : [])];
      return { name, lists: all.map((list) => listFrom(graph, list)) };
    }),
    related: found.related.map((list) => listFrom(graph, list)),
  }));
});
