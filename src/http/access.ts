import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { HttpError } from './responses.ts';

export const READ_SCOPE = 'clew:read';
export const WRITE_SCOPE = 'clew:write';
export const SCOPES: readonly string[] = [READ_SCOPE, WRITE_SCOPE];

/** Who sent a request, as far as is known, and what they may do. */
export interface Caller {
  scopes: readonly string[];
  subject?: string;
  tenant?: string;
}

/** A token that lets nobody in. Its message says why. */
export class InvalidToken extends Error {}

export interface TokenVerifier {
  /** Where a client learns how to get a token. */
  metadataUrl?: string;
  verify(token: string): Promise<Caller>;
}

/** Digests have one length, so comparing them doesn't give away the secret's. */
function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export function sharedSecret(secret: string): TokenVerifier {
  const expected = digestOf(secret);
  return {
    async verify(token) {
      if (timingSafeEqual(digestOf(token), expected)) return { scopes: SCOPES };
      throw new InvalidToken('The token is not the one in CLEW_HTTP_TOKEN.');
    },
  };
}

/** Identifies callers, and words refusals as RFC 6750 has them. Without a verifier, anyone may do anything. */
export class Access {
  readonly #verifier: TokenVerifier | undefined;

  constructor(verifier: TokenVerifier | undefined) {
    this.#verifier = verifier;
  }

  /** A refusal is returned, since the request must be counted against the rate limit before it is sent. */
  async identify({ headers }: IncomingMessage): Promise<Caller | HttpError> {
    if (!this.#verifier) return { scopes: SCOPES };
    const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (!token) return this.#challenge(401, 'UNAUTHORIZED', 'Send the header "Authorization: Bearer TOKEN".', {});
    try {
      return await this.#verifier.verify(token);
    } catch (error) {
      if (error instanceof HttpError) return error;
      if (!(error instanceof InvalidToken)) throw error;
      return this.#challenge(401, 'UNAUTHORIZED', error.message, { error: 'invalid_token' });
    }
  }

  /** Refuses with 403 unless the caller has every one of these scopes. */
  demand(caller: Caller, scopes: readonly string[]): void {
    const missing = scopes.filter((scope) => !caller.scopes.includes(scope));
    if (missing.length === 0) return;
    const message = `The token lacks the scope ${missing.join(' and ')}. Get one that has it.`;
    throw this.#challenge(403, 'insufficient_scope', message, { error: 'insufficient_scope', scope: scopes.join(' ') });
  }

  #challenge(status: number, code: string, message: string, parameters: Record<string, string>): HttpError {
    const metadataUrl = this.#verifier?.metadataUrl;
    // A client asks its issuer for the scopes that are named here, and not every client asks again for more.
    const scope = SCOPES.join(' ');
    const all = {
      realm: 'clew',
      ...parameters,
      ...(status === 401 && { scope }),
      ...(metadataUrl && { resource_metadata: metadataUrl }),
    };
    const quoted = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
    return new HttpError(status, code, message, { 'WWW-Authenticate': `Bearer ${quoted.join(', ')}` });
  }
}
