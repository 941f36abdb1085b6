import { viewpointOf, type Viewpoint } from '../../memory/routing/machines.ts';
import { sharedRowsOf, type Query } from '../../memory/routing/query.ts';
import type { Finding, RoutingQuestion } from '../../memory/routing/questions/question.ts';
import type { Context } from '../context.ts';
import { readRouting, type Envelope } from './access.ts';

export type Answered<Answer> = Answer & Query & Envelope & { row_count: number; offset?: number };

/** `offset` skips the rows that an earlier reply held. */
export async function runQuestion<Found, Answer extends Finding<unknown>>(
  context: Context,
  pose: (viewpoint: Viewpoint) => RoutingQuestion<Found, Answer>,
  offset = 0,
): Promise<Answered<Answer>> {
  const { query, interpret } = pose(viewpointOf(context.settings.machine));
  const { routing } = await context.memory();
  const { found, ...envelope } = await readRouting(context, (snapshot) => ({
    found: sharedRowsOf<Found>(routing, snapshot, query),
  }));
  const answer = interpret(found);
  const page = offset > 0 && { offset, rows: answer.rows.slice(offset), paths: answer.paths.slice(offset) };
  return { ...answer, ...page, row_count: answer.rows.length, ...query, ...envelope };
}
