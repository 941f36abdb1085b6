import { isRecord } from '../base/collections.ts';
import { ClewError, type ErrorCode } from '../base/errors.ts';
import { ArgumentError, type Arguments } from '../operations/perform.ts';
import type { Reply } from '../operations/reply.ts';
import type { Backend } from './backend.ts';
import { parseJson } from './body.ts';
import { requireMethod, type Exchange } from './exchange.ts';
import { sendJsonText, STATUS_BY_CODE } from './responses.ts';

interface Route {
  /** Its named groups are arguments of the tool. */
  path: RegExp;
  methods: readonly string[];
  tool: string;
}

const ROUTES: readonly Route[] = [
  { path: /^\/query$/, methods: ['GET', 'POST'], tool: 'read_query' },
  { path: /^\/write$/, methods: ['POST'], tool: 'write_query' },
  { path: /^\/ingest$/, methods: ['POST'], tool: 'ingest_nodes' },
  { path: /^\/views\/(?<name>[^/]+)$/, methods: ['GET'], tool: 'live_view_status' },
];

type Pair = [name: string, value: unknown];

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new ArgumentError('The path is not percent-encoded UTF-8. Write "%" as "%25".');
  }
}

function fromQuery([name, text]: [string, string]): Pair {
  if (name === 'at') return ['snapshot_uri', text];
  return [name, name === 'params' ? parseJson(text, 'params') : text];
}

async function fromBody({ request, readBody }: Exchange): Promise<Pair[]> {
  if (request.method === 'GET') return [];
  const body = await readBody();
  if (isRecord(body)) return Object.entries(body).filter(([, value]) => value !== null);
  throw new ArgumentError('The body must be a JSON object of arguments, such as {"cypher": "RETURN 1"}.');
}

/** The tool's arguments, from the path, the query string and the body. */
async function argumentsOf(route: Route, exchange: Exchange): Promise<Arguments> {
  const { pathname, searchParams } = exchange.url;
  const inPath = Object.entries(route.path.exec(pathname)?.groups ?? {});
  const pairs = [
    ...inPath.map(([name, text]): Pair => [name, decoded(text)]),
    ...[...searchParams].map(fromQuery),
    ...(await fromBody(exchange)),
  ];
  const args = new Map<string, unknown>();
  for (const [name, value] of pairs) {
    if (args.has(name) && args.get(name) !== value) {
      throw new ArgumentError(`${name.slice(0, 100)} is given twice, with different values. Give it once.`);
    }
    args.set(name, value);
  }
  return Object.fromEntries(args);
}

function send({ response }: Exchange, { text, isError, snapshot }: Reply): void {
  if (isError) {
    const { error } = JSON.parse(text) as { error: { code: ErrorCode } };
    return sendJsonText(response, STATUS_BY_CODE[error.code], text);
  }
  sendJsonText(
    response,
    200,
    text,
    snapshot ? { 'X-Clew-Snapshot-Id': snapshot, 'X-Clew-Manifest-Pin': snapshot } : {},
  );
}

/** Serves the tools of graph memory to programs that don't speak MCP. */
export async function answerRest(exchange: Exchange, backend: Backend): Promise<void> {
  const { request, response, url, caller } = exchange;
  const route = ROUTES.find(({ path }) => path.test(url.pathname));
  if (!route) {
    throw new ClewError('NOT_FOUND', 'There is no such path. There are /mcp, /query, /write, /ingest and /views/NAME.');
  }
  const entry = await backend.toolbox.find(route.tool);
  if (!entry)
    throw new ClewError(
      'NOT_FOUND',
      `This path needs ${route.tool}, which ${backend.toolbox.allowlistVariable} leaves out.`,
    );
  if (entry.operation.writes) {
    exchange.demandWriteScope();
    if (backend.toolbox.isReadOnly) throw new ClewError('READ_ONLY', 'Clew was started read-only. Drop --read-only.');
  }
  requireMethod(request, route.methods);
  const departure = new AbortController();
  response.on('close', () => departure.abort());
  send(exchange, await backend.runUncut(caller, entry, await argumentsOf(route, exchange), departure.signal));
}
