import type { IncomingMessage, ServerResponse } from 'node:http';
import { isRecord } from '../base/collections.ts';
import type { ErrorCode } from '../base/errors.ts';
import { readJsonBody } from '../http/body.ts';
import { requireMethod } from '../http/exchange.ts';
import { checkHostAndOrigin } from '../http/host-guard.ts';
import { HttpError, sendJsonText, STATUS_BY_CODE } from '../http/responses.ts';
import type { Dispatcher } from '../mcp/dispatcher.ts';
import type { Location } from '../operations/location.ts';
import type { Asset } from './assets.ts';

const VIEW_PREFIX = '/views/';
const MAX_BODY_BYTES = 2 ** 20;

/** The page runs its own scripts and styles, talks to this server alone, and can't turn text into markup. */
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

const ASSET_HEADERS = {
  'Content-Security-Policy': CONTENT_POLICY,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

interface Site {
  assets: ReadonlyMap<string, Asset>;
  dispatcher: Dispatcher;
  location: Location;
}

async function sendView(site: Site, view: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  // Another page can't post JSON without the consent of CORS, which is never given.
  requireMethod(request, ['POST']);
  const abandoned = new AbortController();
  response.on('close', () => abandoned.abort());
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) {
    throw new HttpError(413, 'BODY_TOO_LARGE', 'The page takes at most 1 MiB of text. Use the command line for more.');
  }
  const args = await readJsonBody(request, MAX_BODY_BYTES);
  if (!isRecord(args)) throw new HttpError(400, 'INVALID_ARGUMENT', 'The body must be a JSON object.');
  const { text, isError } = await site.dispatcher.run({ view, args }, site.location, { signal: abandoned.signal });
  const status = isError ? STATUS_BY_CODE[(JSON.parse(text) as { error: { code: ErrorCode } }).error.code] : 200;
  sendJsonText(response, status, text);
}

export async function respond(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  checkHostAndOrigin(request.headers);
  const [path = ''] = (request.url ?? '').split('?');
  if (path.startsWith(VIEW_PREFIX)) return sendView(site, path.slice(VIEW_PREFIX.length), request, response);
  const asset = site.assets.get(path);
  if (!asset) throw new HttpError(404, 'NOT_FOUND', 'There is nothing at this path. The page is at /.');
  requireMethod(request, ['GET', 'HEAD']);
  response.writeHead(200, { ...ASSET_HEADERS, 'Content-Type': asset.mediaType, 'Content-Length': asset.bytes.length });
  response.end(asset.bytes);
}
