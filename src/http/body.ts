import type { IncomingMessage } from 'node:http';
import { ClewError, messageOf } from '../base/errors.ts';
import { parseExactJson } from '../base/exact-json.ts';
import { HttpError } from './responses.ts';

/** Above any tool's own limit, and below the depth at which copying a value to a worker overflows the stack. */
const MAX_NESTING = 1000;
const UTF8 = new TextDecoder('utf-8', { fatal: true });

/** The rest of too large a body is read and dropped: closing the socket would keep the client from seeing why. */
function readBytes(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => {
      const message = `The body is over ${maxBytes} bytes. Send it in parts, or raise --max-body.`;
      reject(new HttpError(413, 'BODY_TOO_LARGE', message));
    };
    if (Number(request.headers['content-length']) > maxBytes) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    const collect = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= maxBytes) return;
      chunks.length = 0;
      request.off('data', collect);
      refuse();
    };
    request.on('data', collect);
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new ClewError('CANCELLED', 'The client left before its request was whole.')));
  });
}

function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => nestsDeeperThan(depth - 1, item));
}

/** `what` begins the sentence that says what is wrong. */
export function parseJson(json: string | Buffer, what: string): unknown {
  let value: unknown;
  try {
    value = parseExactJson(typeof json === 'string' ? json : UTF8.decode(json));
  } catch (error) {
    throw new HttpError(400, 'INVALID_ARGUMENT', `${what} is not JSON in UTF-8: ${messageOf(error)}.`);
  }
  if (!nestsDeeperThan(MAX_NESTING, value)) return value;
  throw new ClewError('LIMIT', `${what} nests too deeply. Flatten it.`, { limit: 'nesting' });
}

export async function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  if (!/^application\/json\s*(?:;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new HttpError(415, 'UNSUPPORTED_MEDIA_TYPE', 'Send the body with "Content-Type: application/json".');
  }
  return parseJson(await readBytes(request, maxBytes), 'The body');
}
