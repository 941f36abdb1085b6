import { counted } from '../../base/counts.ts';
import { oneLine } from '../../base/one-line.ts';
import { clip } from '../../base/shorten.ts';
import { type ChangedSignature, changedSignatures } from '../../code/edits/signatures.ts';
import { type EditRecord, linesBefore } from '../../code/edits/text-before.ts';
import { type UntouchedCall, untouchedCalls } from '../../code/edits/untouched-calls.ts';
import { changedLines, type Hunk } from '../../code/files/changed-lines.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';

const MAX_FUNCTIONS = 20;
const MAX_CODE_LENGTH = 70;

/** A changed function, and the calls of it that the edit left as they were. */
export interface LeftCallers {
  heading: string;
  sites: string[];
}

export interface EditedFile {
  path: string;
  lines: readonly string[];
  edit: EditRecord;
}

function describe(graph: CodeGraph, change: ChangedSignature, calls: readonly UntouchedCall[]): LeftCallers {
  const { qualifiedName, isGone } = change;
  const what = isGone ? `${qualifiedName} was removed or renamed` : `The signature of ${qualifiedName} changed`;
  return {
    heading: oneLine(`${what}, and this edit did not touch ${counted(calls.length, 'call')} of it:`),
    sites: calls.map(({ file, line, isPossible }) => {
      const code = clip(oneLine(graph.lines(file)[line - 1] ?? ''), MAX_CODE_LENGTH);
      return `  ${oneLine(file)}:${line}${isPossible ? ' (possible)' : ''}: ${code}`;
    }),
  };
}

/** Parsing can't be done while the graph is read, so this gives the work that remains for the graph, if any does. */
export async function leftCallersOf(
  root: string,
  files: readonly EditedFile[],
): Promise<((graph: CodeGraph) => LeftCallers[]) | undefined> {
  const hunks = new Map<string, Hunk[]>();
  const changes: { path: string; change: ChangedSignature }[] = [];
  for (const { path, lines, edit } of files) {
    const before = linesBefore(root, path, lines, edit);
    if (!before) continue;
    hunks.set(path, changedLines(before, lines));
    for (const change of await changedSignatures(path, before, lines)) changes.push({ path, change });
  }
  if (changes.length === 0) return undefined;
  return (graph) =>
    changes.slice(0, MAX_FUNCTIONS).flatMap(({ path, change }) => {
      const calls = untouchedCalls(graph, path, change, hunks);
      return calls.length > 0 ? describe(graph, change, calls) : [];
    });
}
