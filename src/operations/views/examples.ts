import { isTest } from '../../code/retrieval/dependents.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { mostUsed } from './folder.ts';
import { mentionOf } from './mention.ts';
import { requireSymbol } from './symbol.ts';

/** A shorter name, such as `t`, makes a question that is hard to read. */
const TELLING_LENGTH = 4;

/** Questions about this project, for someone whose own found nothing. */
export function examplesFor(graph: CodeGraph): string[] {
  const overview = 'give me an overview of this project';
  const used = mostUsed(graph);
  const subject =
    used.find(({ kind, name }) => ['function', 'method'].includes(kind) && name.length >= TELLING_LENGTH) ?? used[0];
  if (!subject) return [overview];
  const call = graph
    .edgesTo(requireSymbol(graph, subject.key), ['calls'])
    .find(({ from }) => from.kind !== 'file' && from.key !== subject.key && !isTest(from));
  return [
    overview,
    ...(call ? [`how does ${mentionOf(call.from).name} reach ${subject.name}`] : []),
    `what depends on ${subject.name}`,
    `which tests cover ${subject.name}`,
  ];
}
