import type { CodeGraph } from '../../store/code-graph.ts';
import { chunksWith } from '../candidates/occurrences.ts';
import type { Draft } from '../pack/draft.ts';
import { normaliseFolder } from '../folders.ts';
import type { Reading } from '../question/understand.ts';
import type { Outcome } from './section.ts';
import { projectMap } from '../project-map.ts';
import type { Question } from '../question/question.ts';

/** The folder that an overview is asked of, if the question names one. */
function folderNamedBy(graph: CodeGraph, { folder, places, words }: Question): string | undefined {
  if (folder !== undefined) return folder;
  const written = [...places.map(({ path }) => normaliseFolder(path)), ...(words.length <= 2 ? words : [])];
  const folders = written.flatMap((name) =>
    graph.files().flatMap(({ path, role }) => {
      const at = role === 'product' ? `/${path}`.toLowerCase().indexOf(`/${name.toLowerCase()}/`) : -1;
      return at < 0 ? [] : [path.slice(0, at + name.length)];
    }),
  );
  return folders.toSorted((a, b) => a.length - b.length)[0];
}

export function overviewSection(draft: Draft, { question }: Reading): Outcome {
  if (!question.asksOverview && (question.folder === undefined || question.terms.length > 0)) return 'nothing';
  const folder = folderNamedBy(draft.graph, question);
  if (folder === undefined && question.terms.some(({ word }) => chunksWith(draft.graph, word).length > 0))
    return 'nothing';
  const lines = projectMap(draft.graph, folder ?? '', Math.min(draft.selection.room - 2, draft.share(0.7)));
  for (const line of lines) draft.note('map', line);
  return lines.length > 0 ? 'all' : 'nothing';
}
