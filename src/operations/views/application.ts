import * as z from 'zod';
import { compareText, groupBy } from '../../base/collections.ts';
import { counted } from '../../base/counts.ts';
import { nameOf } from '../../code/files/paths.ts';
import { isTest } from '../../code/retrieval/dependents.ts';
import { productFirst } from '../../code/retrieval/neighbours.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import { flowEdges, handlerOf } from '../../code/usage/flow-paths.ts';
import { jobsOf } from '../../code/usage/jobs.ts';
import { type Mention, mentionOf } from './mention.ts';
import { defineView } from './view.ts';

/** Where a convention gives jobs the same name, as with `Command.handle`, their files name them. */
function namedApart(jobs: readonly Mention[]): Mention[] {
  const byName = groupBy(jobs, ({ name }) => name);
  return jobs.map((job) =>
    byName.get(job.name)!.length > 1 ? { ...job, name: nameOf(job.file), detail: job.name } : job,
  );
}

const pathOf = ({ name }: CodeSymbol): string => name.slice(name.indexOf(' ') + 1);

function routesOf(graph: CodeGraph): Mention[] {
  return graph
    .symbolsOfKind('route')
    .filter((route) => !isTest(route))
    .toSorted((a, b) => productFirst(a, b) || compareText(pathOf(a), pathOf(b)) || compareText(a.name, b.name))
    .map((route) => {
      const handler = handlerOf(graph, route)?.to;
      return { ...mentionOf(route), detail: handler && mentionOf(handler).name };
    });
}

/** A table that a model and several migrations declare is listed once, at the place to which its uses lead. */
function tablesOf(graph: CodeGraph): Mention[] {
  const declared = graph.symbolsOfKind('table').filter((table) => !isTest(table));
  return [...groupBy(declared, ({ name }) => name).values()]
    .map((places) => {
      const used = places.map((table) => ({ table, uses: flowEdges(graph, table, 'in') }));
      const { table, uses } = used.toSorted((a, b) => b.uses.length - a.uses.length)[0]!;
      const writes = uses.filter(({ kind }) => kind === 'writes').length;
      return { ...mentionOf(table), detail: `${counted(writes, 'write')}, ${counted(uses.length - writes, 'read')}` };
    })
    .toSorted((a, b) => compareText(a.name, b.name));
}

export const application = defineView(z.object({}), (_input, context) =>
  context.read((graph) => ({
    Routes: routesOf(graph),
    Jobs: namedApart(jobsOf(graph).map((job) => mentionOf(job))),
    Tables: tablesOf(graph),
  })),
);
