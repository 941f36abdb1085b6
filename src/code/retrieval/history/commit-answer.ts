/** For a commit's hash: its message, its lines as they stand now, and what depends on them. */
import { groupBy } from '../../../base/collections.ts';
import { counted, figure } from '../../../base/counts.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { isTest } from '../dependents.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { noteDependents } from '../pack/footer.ts';
import type { CommittedFile } from './commit-changes.ts';
import { describeCommit } from './describe-commit.ts';
import type { GitCommit } from './repository.ts';

const MAX_MESSAGE = 600;
const MAX_NAMED_FILES = 12;
const MAX_SUBJECTS = 4;
const MAX_LISTED = 5;
/** Of the budget. The lines of a test or a document get less, since they only follow the change. */
const SHARES = { message: 0.3, files: 0.2, lines: 0.35, otherFile: 0.03, dependents: 0.2 };

export function noteCommit(
  builder: AnswerBuilder,
  commit: GitCommit,
  files: readonly CommittedFile[] | undefined,
): void {
  const message = describeCommit(commit, Math.min(MAX_MESSAGE, builder.share(SHARES.message)));
  if (message) builder.note('notices', message);
  if (!files) {
    const lack = commit.parent === undefined ? 'has no commit before it' : 'lacks what it changed';
    builder.note('notices', `This clone ${lack}.`);
    return;
  }
  const names = files.map(({ path, fate }) => (fate ? `${path} (${fate})` : path).replace(/\p{Cc}/gu, ' '));
  const listing = (count: number): string => {
    const listed = [...names.slice(0, count), ...(count < names.length ? [`+${names.length - count} more`] : [])];
    return `It changed ${counted(names.length, 'file')} here${count > 0 ? `: ${listed.join(', ')}` : ''}.`;
  };
  builder.noteList('notices', Math.min(MAX_NAMED_FILES, names.length), listing, builder.share(SHARES.files));
}

/** The symbols around a file's changes, the most changed first. */
function symbolsOf(graph: CodeGraph, { path, kept, scars }: CommittedFile): { symbol: CodeSymbol; lines: number }[] {
  const symbols = graph.symbolsIn(path).filter(({ kind }) => kind !== 'file' && kind !== 'field');
  const around = (line: number): CodeSymbol | undefined =>
    symbols.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
  return [...groupBy([...kept, ...scars], around)]
    .flatMap(([symbol, lines]) => (symbol ? { symbol, lines: lines.length } : []))
    .toSorted((a, b) => b.lines - a.lines);
}

export function showChanges(builder: AnswerBuilder, files: readonly CommittedFile[]): void {
  const { graph, selection } = builder;
  const touched = files.filter(({ kept, scars }) => kept.length + scars.length > 0);
  const symbols = touched.map((file) => symbolsOf(graph, file));
  const isProduct = ({ path }: CommittedFile): boolean => graph.file(path)!.role === 'product';
  const main = touched.some(isProduct) ? touched.filter(isProduct) : touched;
  const floor = selection.room - Math.min(builder.share(SHARES.lines), selection.room / 2);
  touched.forEach((file, i) => {
    const left = selection.room - floor;
    const fairShare = left / Math.min(MAX_SUBJECTS, Math.max(1, main.length - i));
    const ownFloor =
      selection.room - (main.includes(file) ? fairShare : Math.min(left, builder.share(SHARES.otherFile)));
    const heads = symbols[i]!.slice(0, MAX_SUBJECTS).map(({ symbol }) => symbol.line);
    selection.addStart(file.path, [...heads, ...file.kept], selection.room - ownFloor);
  });

  const kept = files.flatMap(({ path, kept: lines }) => lines.map((line) => selection.has(path, line)));
  const [unshown, lost] = [kept.filter((isShown) => !isShown).length, files.reduce((sum, file) => sum + file.lost, 0)];
  const remarks = [
    ...(selection.isEmpty ? [] : ['Its lines are shown as they stand now, under their symbols.']),
    ...(lost > 0 ? [`${figure(lost)} of its lines ${lost === 1 ? 'is' : 'are'} no longer there.`] : []),
    ...(unshown > 0 ? [`${counted(unshown, 'more line')} didn't fit.`] : []),
  ];
  if (remarks.length > 0) builder.note('notices', remarks.join(' '));

  const subjects = symbols.flat().filter(({ symbol }) => symbol.role === 'product' && !isTest(symbol));
  for (const { symbol } of subjects.toSorted((a, b) => b.lines - a.lines).slice(0, MAX_SUBJECTS)) {
    noteDependents(builder, symbol, MAX_LISTED, builder.share(SHARES.dependents / Math.min(2, subjects.length)));
  }
}
