import { overlaps, regionsOf } from '../retrieval/targets.ts';
import type { CodeGraph } from '../store/code-graph.ts';

interface ShownLines {
  file: string;
  start_line: number;
  end_line: number;
}

/** The expected files and symbols that no result shows, and those of them that the project has. */
export function missingTargets(
  graph: CodeGraph,
  expected: readonly string[],
  results: readonly ShownLines[],
): { missing: string[]; missed: string[] } {
  const isShown = (target: string): boolean =>
    regionsOf(graph, target).some((region) =>
      results.some(
        ({ file, start_line, end_line }) => file === region.file.path && overlaps(region, start_line, end_line),
      ),
    );
  const missing = expected.filter((target) => !isShown(target));
  return { missing, missed: missing.filter((target) => regionsOf(graph, target).length > 0) };
}
