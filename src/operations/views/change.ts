import * as z from 'zod';
import { groupBy, uniqueBy } from '../../base/collections.ts';
import { type ChangedFile, changedFiles } from '../../code/files/changed-files.ts';
import { changedLines } from '../../code/files/changed-lines.ts';
import { linesOf } from '../../code/files/lines.ts';
import { withoutSecrets } from '../../code/files/secret-values/hide-secrets.ts';
import { type Dependent, dependentsOf, FAR, isTest } from '../../code/retrieval/dependents.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import { flowEdges, pathsAround } from '../../code/usage/flow-paths.ts';
import { jobsOf } from '../../code/usage/jobs.ts';
import type { SelectedTest } from '../../code/usage/test-reach.ts';
import { affected } from '../code/affected.ts';
import { nameInput } from '../code/inputs.ts';
import { perform } from '../perform.ts';
import type { Settings } from '../settings.ts';
import { type Excerpt, excerptsOf, placesBetween } from './excerpts.ts';
import { listOf, type Mention, type MentionList, mentionOf, mentionOfTestFile } from './mention.ts';
import { defineView } from './view.ts';

const MAX_FILES = 30;
const MAX_LINES_PER_FILE = 300;
const LINES_AROUND = 3;
const MAX_TRACED_SYMBOLS = 100;

/** The lines that are new or changed, among a few that are not. */
function changesIn(settings: Settings, graph: CodeGraph, { path, before }: ChangedFile): Excerpt[] {
  const now = graph.lines(path);
  const hunks = changedLines(before === undefined ? [] : linesOf(withoutSecrets(path, before)), now);
  const places = hunks.flatMap(({ after: [first, last] }) =>
    placesBetween(path, Math.max(1, first - LINES_AROUND), Math.min(now.length, last + LINES_AROUND)),
  );
  const wanted = uniqueBy(places, ({ line }) => line);
  return excerptsOf(settings, graph, wanted.slice(0, MAX_LINES_PER_FILE)).map((excerpt) => {
    for (const line of excerpt.lines) {
      const { number } = line;
      if (hunks.some(({ after: [first, last] }) => first <= number && number <= last)) line.change = 'edited';
      else if (hunks.some(({ after: [first] }) => Math.min(first, now.length) === number)) line.change = 'cut';
    }
    return { ...excerpt, omitted: Math.max(0, wanted.length - MAX_LINES_PER_FILE) };
  });
}

/** The routes and jobs that run the changed code or are part of it, and the tables that this code reads or writes. */
function boundariesOf(
  graph: CodeGraph,
  changed: readonly CodeSymbol[],
  dependents: readonly Dependent[],
): MentionList[] {
  const jobs = new Set(jobsOf(graph).map(({ id }) => id));
  // Past a route lie its clients, and the routes that merely show them on a page.
  const running = changed
    .slice(0, MAX_TRACED_SYMBOLS)
    .filter(({ kind }) => kind !== 'route')
    .flatMap((symbol) => pathsAround(graph, symbol, 'in'))
    .map(([symbol, path]) => ({ symbol, isInferred: path.some(({ inferred }) => inferred) }));
  const near = dependents.filter(({ distance }) => distance <= 2);
  const all = [...changed.map((symbol) => ({ symbol, isInferred: false })), ...running, ...near];
  const reached = uniqueBy(
    all.filter(({ symbol }) => !isTest(symbol)).toSorted((a, b) => Number(a.isInferred) - Number(b.isInferred)),
    ({ symbol }) => symbol.id,
  );
  const mention = ({ symbol, isInferred }: (typeof reached)[number]): Mention => ({ ...mentionOf(symbol), isInferred });
  const uses = changed.flatMap((symbol) => flowEdges(graph, symbol, 'out')).filter(({ to }) => to.kind === 'table');
  const tables = [
    ...changed.filter(({ kind }) => kind === 'table').map((table) => mentionOf(table)),
    ...uses
      .toSorted((a, b) => Number(b.kind === 'writes') - Number(a.kind === 'writes'))
      .map(({ to, kind, inferred }) => ({ ...mentionOf(to), via: kind, isInferred: inferred })),
  ];
  return [
    listOf(
      'Routes',
      reached.filter(({ symbol }) => symbol.kind === 'route'),
      mention,
    ),
    listOf(
      'Jobs',
      reached.filter(({ symbol }) => jobs.has(symbol.id)),
      mention,
    ),
    listOf(
      'Tables',
      uniqueBy(tables, ({ name }) => name),
      (table) => table,
    ),
  ].filter(({ mentions }) => mentions.length > 0);
}

/** What `clew affected --diff` says, with the changed lines. */
export const change = defineView(z.object({ since: nameInput.default('HEAD') }), async ({ since }, context) => {
  const found = await perform(affected, { diff: since }, context);
  const files = changedFiles((await context.project()).root, since);
  return context.read((graph) => {
    const changed = [...groupBy(found.changed, ({ file }) => file)].flatMap(([file, infos]) => {
      const keys = new Set(infos.map(({ key }) => key));
      return graph.symbolsIn(file).filter(({ key }) => keys.has(key));
    });
    const dependents = dependentsOf(graph, changed, FAR);
    const users = dependents.filter(({ symbol, distance }) => distance === 1 && !isTest(symbol));
    const test = ({ file, distance, reason }: SelectedTest): Mention => ({
      ...mentionOfTestFile(file, dependents),
      detail: reason ?? (distance === 0 ? 'changed' : undefined),
    });
    const possible = found.tests.filter(({ certain }) => !certain);
    const indexed = files.filter(({ path }) => graph.lines(path).length > 0);
    return {
      files: files.length,
      unknownFiles: found.unknownFiles,
      reasonsToRunAll: found.reasonsToRunAll,
      changed: listOf('Changed', changed, (symbol) => mentionOf(symbol)),
      users: listOf('Used by', users, ({ symbol, line, isInferred }) => ({ ...mentionOf(symbol, line), isInferred })),
      boundaries: boundariesOf(graph, changed, dependents),
      tests: [
        listOf(
          'Tests to run',
          found.tests.filter(({ certain }) => certain),
          test,
        ),
        ...(possible.length > 0 ? [listOf('Tests that may reach it', possible, test)] : []),
      ],
      excerpts: indexed.slice(0, MAX_FILES).flatMap((file) => changesIn(context.settings, graph, file)),
      unshownFiles: Math.max(0, indexed.length - MAX_FILES),
    };
  });
});
