import type { CodeGraph } from '../../store/code-graph.ts';
import { chunksWith } from '../candidates/occurrences.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { normaliseFolder } from '../folders.ts';
import type { Reading } from '../question/understand.ts';
import type { AnsweredShare } from './section.ts';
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

export function overviewSection(builder: AnswerBuilder, { question }: Reading): AnsweredShare {
  if (!question.asksOverview && (question.folder === undefined || question.terms.length > 0)) return 'nothing';
  const folder = folderNamedBy(builder.graph, question);
  if (folder === undefined && question.terms.some(({ word }) => chunksWith(builder.graph, word).length > 0))
    return 'nothing';
  const lines = projectMap(builder.graph, folder ?? '', Math.min(builder.selection.room - 2, builder.share(0.7)));
  for (const line of lines) builder.note('map', line);
  return lines.length > 0 ? 'all' : 'nothing';
}
