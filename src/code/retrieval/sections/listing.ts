import { groupBy } from '../../../base/collections.ts';
import { counted } from '../../../base/counts.ts';
import type { Occurrence } from '../candidates/occurrences.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';

const NOTICE_ROOM = 240;
const MAX_NAMED_FILES = 4;

/** Shows one line for each occurrence, in order, and then says how many didn't fit and where they are. */
export function listOccurrences(builder: AnswerBuilder, occurrences: readonly Occurrence[]): void {
  const { selection, budget } = builder;
  selection.maxFiles = budget.listedFiles ?? budget.files;
  const reserve = Math.min(NOTICE_ROOM, builder.share(0.2));
  const leftOut = occurrences.filter(({ file, line }) => !selection.add(file.path, [line], selection.room - reserve));
  if (leftOut.length === 0) return;
  const files = [...groupBy(leftOut, ({ file }) => file.path)].map(([path, own]) => `${path} (${own.length})`);
  const summary = `Not shown: ${counted(leftOut.length, 'more line')} in ${counted(files.length, 'file')}`;
  builder.noteList('notices', Math.min(MAX_NAMED_FILES, files.length), (count) =>
    count === 0 ? `${summary}.` : `${summary}: ${files.slice(0, count).join(', ')}${count < files.length ? ', …' : ''}`,
  );
}

/** Adds the first line of the symbol around each occurrence that is shown, while there is room. */
export function addEnclosing({ graph, selection }: AnswerBuilder, occurrences: readonly Occurrence[]): void {
  for (const { file, line } of occurrences) {
    const symbol = selection.has(file.path, line) ? graph.symbolAt(file.path, line) : undefined;
    if (symbol && symbol.kind !== 'file' && symbol.line < line) selection.add(file.path, [symbol.line]);
  }
}
