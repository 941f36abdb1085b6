import { spotOf } from '../answer.ts';
import { isUnknownRoute } from '../candidates/addresses.ts';
import { endOf, traceFlow } from '../connect/trace-flow.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { packSurroundings } from '../pack/symbols.ts';
import type { Reading } from '../question/understand.ts';
import { packDefinitions } from './names.ts';
import { showPath } from './path.ts';
import type { AnsweredShare } from './section.ts';

/** "How does X reach Y", where both are names or URLs. Ends that are only described are left to the scorer. */
export function flowSection(builder: AnswerBuilder, { graph, question }: Reading): AnsweredShare {
  const [from, to] = question.ends?.map((end) => endOf(graph, end)) ?? [];
  for (const { address } of question.ends ?? []) {
    if (isUnknownRoute(graph, address))
      builder.note('notices', `No known route matches ${address.method} ${address.url}.`);
  }
  if (!from?.isNamed || !to?.isNamed) return 'nothing';
  const path = traceFlow(graph, from, to);
  const last = path.at(-1)?.to;
  if (last) {
    showPath(builder, path);
    if (last.kind !== 'table') packSurroundings(builder, { symbol: last, line: last.line }, builder.share(0.08));
    return 'all';
  }
  const ends = [from, to].map(({ terminals }) => terminals[0]!.symbol);
  const reverse = traceFlow(graph, to, from);
  const notice = `No call path from ${spotOf(ends[0]!).name} to ${spotOf(ends[1]!).name}.`;
  builder.note('notices', reverse.length > 0 ? `${notice} There is one the other way.` : notice);
  if (reverse.length > 0) showPath(builder, reverse);
  else packDefinitions(builder, ends, builder.share(0.3));
  return reverse.length > 0 ? 'all' : 'most';
}
