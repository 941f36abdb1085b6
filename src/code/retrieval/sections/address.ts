/** A URL: its route, its handler, and the clients and tests that request it. */
import { uniqueBy } from '../../../base/collections.ts';
import { counted } from '../../../base/counts.ts';
import { spotOf } from '../answer.ts';
import { handlersOf, routesOf } from '../candidates/addresses.ts';
import { isTest } from '../dependents.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { spotList } from '../pack/footer.ts';
import { lineRange } from '../pack/selection.ts';
import { packSymbol } from '../pack/symbols.ts';
import type { Reading } from '../question/understand.ts';
import type { AnsweredShare } from './section.ts';

const MAX_ROUTES = 3;
const MAX_ROUTE_LINES = 10;
const MAX_LISTED = 4;
const ABOUT_ROUTES =
  /^(?:handles?|handlers?|serves?|served|handled|routes?|endpoints?|controllers?|actions?|views?|code|function|method|requests?|get|post|put|patch|delete)$/i;

export function addressSection(builder: AnswerBuilder, reading: Reading): AnsweredShare {
  const { graph, question } = reading;
  const routes = routesOf(reading).slice(0, MAX_ROUTES);
  if (routes.length === 0) return 'nothing';
  const isWholeQuestion = question.words.every(
    (word) => ABOUT_ROUTES.test(word) || question.address!.url.includes(word),
  );
  for (const route of routes) {
    builder.selection.add(
      route.file,
      route.endLine - route.line < MAX_ROUTE_LINES ? lineRange(route.line, route.endLine) : [route.line],
    );
    for (const handler of handlersOf(reading, route)) {
      if (handler.kind === 'method') builder.selection.add(handler.file, [graph.symbol(handler.parent!).line]);
      packSymbol(builder, handler, builder.share(isWholeQuestion ? 0.12 : 0.02));
    }
    const requests = uniqueBy(graph.edgesTo(route, ['dispatches']), ({ from }) => from.id);
    const clients = requests.filter(({ from }) => !isTest(from)).map(({ from, line }) => spotOf(from, line));
    const tests = [...new Set(requests.filter(({ from }) => isTest(from)).map(({ from }) => from.file))];
    builder.noteList('dependents', MAX_LISTED, (count) => ({
      name: route.name,
      lists: [spotList(clients.length > 0 ? counted(clients.length, 'client') : 'no known client', clients, count)],
      tests: tests.slice(0, count),
      moreTests: Math.max(0, tests.length - count),
    }));
  }
  return isWholeQuestion && routes.every((route) => handlersOf(reading, route).length > 0) ? 'all' : 'some';
}
