/** Short views of a graph's boundaries, for the tests of models. */
import { expect } from 'vitest';
import { graphOf, graphText, indexed, type TestGraph } from './indexed.ts';
import { type Files, scratchProject, writeFiles } from './scratch-project.ts';

const KEYS = ['table', 'column', 'setting', 'message'];

/** Each route as `METHOD /path handler`. */
export function routesOf({ edges }: TestGraph): string[] {
  const handled = edges.filter(({ reason }) => reason === 'route');
  return handled.map(({ from, to }) => `${from.name} ${to.kind === 'file' ? to.key : to.qualifiedName}`).toSorted();
}

/** What a symbol dispatches to, as `reason target`, and the keys that it uses, as `kind key`. */
export function crossingsOf(graph: TestGraph, reference: string): string[] {
  const { key } = graph.symbol(reference);
  const crossings = graph.edges
    .filter(
      ({ from, to, kind }) =>
        from.key === key && kind !== 'contains' && (kind === 'dispatches' || KEYS.includes(to.kind)),
    )
    .map(({ kind, reason, to }) => `${reason ?? kind} ${to.kind === 'file' ? to.key : to.qualifiedName}`);
  return [...new Set(crossings)].toSorted();
}

/** The graph after some files are written anew, which must be what a fresh index gives. */
export async function refreshed(files: Files, edits: Files): Promise<TestGraph> {
  const project = scratchProject(files);
  await graphOf(project);
  writeFiles(project.root, edits);
  const graph = await graphOf(project);
  expect(graphText(graph)).toBe(graphText(await indexed({ ...files, ...edits })));
  return graph;
}

/** The qualified names of what a framework runs by convention. */
export function entriesOf(files: Files): Promise<string[]> {
  return scratchProject(files).read((graph) =>
    graph
      .entryPoints()
      .map((id) => graph.symbol(id).qualifiedName)
      .toSorted(),
  );
}
