import type { Edge } from '../../store/graph-types.ts';
import { stepsOf } from '../connect/trace-flow.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { packStops, type Stop } from '../pack/symbols.ts';

/** An event or a job is often made some lines before it is sent. */
function makingOf({ graph }: AnswerBuilder, { from, line, reason }: Edge): Stop[] {
  const [, message] = /^(?:event|job) (\w+)/.exec(reason ?? '') ?? [];
  const made = graph.edgesFrom(from, ['instantiates']).findLast((edge) => edge.to.name === message && edge.line < line);
  return made ? [{ symbol: from, line: made.line }] : [];
}

/** Notes a path, and shows the line of each step that passes control on. */
export function showPath(builder: AnswerBuilder, path: readonly Edge[]): void {
  builder.note('flows', stepsOf(path), builder.share(0.5));
  const end = path.at(-1)!.to;
  const stops = [...path.map(({ from, line }) => ({ symbol: from, line })), { symbol: end, line: end.line }];
  // The declaration of an interface's method, on the way to its override, says nothing that the flow doesn't.
  const isBodiless = ({ symbol, line }: Stop, i: number): boolean =>
    i > 0 && path[i]?.reason === 'implements' && line === symbol.line;
  packStops(
    builder,
    [...stops.filter((stop, i) => !isBodiless(stop, i)), ...path.flatMap((edge) => makingOf(builder, edge))],
    builder.selection.room,
  );
}
