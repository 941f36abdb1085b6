import { counted } from '../../../base/counts.ts';
import { uniqueBy } from '../../../base/collections.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { spotOf } from '../answer.ts';
import { dependentsOf, FAR, isTest } from '../dependents.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { signatureLines } from '../pack/excerpts.ts';
import { spotList } from '../pack/footer.ts';
import { packStops } from '../pack/symbols.ts';
import type { Reading } from '../question/understand.ts';
import type { AnsweredShare } from './section.ts';

const MAX_LISTED = 20;
const MAX_SHOWN = 12;

/** "Which tests cover X": the files, nearest first, and the lines at which the nearest tests lead to it. */
function showTests(builder: AnswerBuilder, subjects: readonly CodeSymbol[]): void {
  const { graph, selection } = builder;
  for (const symbol of subjects) selection.add(symbol.file, signatureLines(graph, symbol));
  const tests = dependentsOf(graph, subjects, FAR).filter(({ symbol }) => isTest(symbol));
  const name = spotOf(subjects[0]!).name;
  if (tests.length === 0) {
    builder.note('notices', `No test is known to reach ${name}.`);
    return;
  }
  const spots = uniqueBy(tests, ({ symbol }) => symbol.file).map(({ symbol, line }) => spotOf(symbol, line));
  const label = `${counted(spots.length, 'test file')} for ${name}, nearest first`;
  builder.noteList('related', MAX_LISTED, (count) => spotList(label, spots, count), builder.share(0.3));
  const nearest = tests.filter(({ distance }) => distance === tests[0]!.distance).slice(0, MAX_SHOWN);
  packStops(builder, nearest, Math.min(selection.room, builder.share(0.5)));
}

export function testsSection(builder: AnswerBuilder, { question, mentions: { definitions } }: Reading): AnsweredShare {
  if (!question.roles.includes('test') || definitions.length === 0 || isTest(definitions[0]![0]!)) return 'nothing';
  showTests(
    builder,
    definitions.flatMap((symbols) => symbols.slice(0, 4)),
  );
  return 'all';
}
