import * as z from 'zod';
import { type Answer, type Dependents, type Spot, type SpotList, spotOf } from '../../code/retrieval/answer.ts';
import { dependentsOf, FAR } from '../../code/retrieval/dependents.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { valueIn } from '../../tuning/config.ts';
import { charactersFor, queryInput } from '../code/inputs.ts';
import type { Context } from '../context.ts';
import { exploreQuery } from '../search/explore-query.ts';
import { tuneQuery } from '../search/tuned-query.ts';
import { examplesFor } from './examples.ts';
import { excerptsOf, type Place } from './excerpts.ts';
import { type Mention, type MentionList, mentionOf, mentionOfTestFile, viaOf } from './mention.ts';
import { defineView } from './view.ts';

const MAX_FILES = 12;
const NEAREST_NAMES = 'Nearest names: ';

/** Nothing, if its file went away since the question was answered. */
function mentionAt(graph: CodeGraph, { name, file, line, reason }: Spot & { reason?: string }): Mention[] {
  const around = graph.symbolsIn(file).filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const symbol = around.findLast((candidate) => spotOf(candidate).name === name) ?? graph.symbolAt(file, line);
  return symbol ? [{ ...mentionOf(symbol, line), ...viaOf(reason) }] : [];
}

function listFrom(graph: CodeGraph, { label, spots, more }: SpotList): MentionList {
  return { label, mentions: spots.flatMap((spot) => mentionAt(graph, spot)), omitted: more };
}

/** An answer names only the files of the tests, so the lines at which they lead to the symbol are looked up. */
function testsOf(graph: CodeGraph, { name, tests, moreTests }: Dependents): MentionList[] {
  if (tests.length === 0) return [];
  const dependents = dependentsOf(graph, graph.definitionsOf(name), FAR);
  return [{ label: 'Tests', mentions: tests.map((file) => mentionOfTestFile(file, dependents)), omitted: moreTests }];
}

/** Files come in the order in which the flow reaches them, and every step's line is shown. */
function placesIn({ flows, files }: Answer): Place[] {
  const shown = files.flatMap(({ path, lines }) => lines.map(({ number }) => ({ file: path, line: number })));
  return [...flows.flat(), ...shown];
}

/** The page's links all lead into one index, so linked projects are not asked. */
async function exploreHere(context: Context, query: string): Promise<Answer> {
  const tuned = await tuneQuery(context, query, undefined);
  const budget = { characters: charactersFor(valueIn(tuned.config, 'max_context_tokens')), files: MAX_FILES };
  const found = await exploreQuery(context, { ...tuned, sources: tuned.sources.slice(0, 1) }, budget);
  if (tuned.sources.length === 1) return found;
  return { ...found, notices: [...found.notices, 'Linked projects are left out here. "clew explore" asks them too.'] };
}

export const answer = defineView(z.object({ query: queryInput }), async ({ query }, context) => {
  const found = await exploreHere(context, query);
  const nearest = found.notices.find((notice) => notice.startsWith(NEAREST_NAMES));
  return context.read((graph) => ({
    notices: found.notices.filter((notice) => notice !== nearest),
    nearestNames: nearest?.slice(NEAREST_NAMES.length).split(', ') ?? [],
    examples: found.map.length + placesIn(found).length === 0 ? examplesFor(graph) : [],
    map: found.map,
    flows: found.flows.map((steps) => steps.flatMap((step) => mentionAt(graph, step))),
    excerpts: excerptsOf(context.settings, graph, placesIn(found)),
    dependents: found.dependents.map((dependents) => ({
      name: dependents.name,
      lists: [...dependents.lists.map((list) => listFrom(graph, list)), ...testsOf(graph, dependents)],
    })),
    related: found.related.map((list) => listFrom(graph, list)),
  }));
});
