import { constants } from 'node:buffer';
import { ArgumentError } from '../operations/perform.ts';
import { readVariables } from '../operations/variables.ts';
import { isLoopback, isPrivateChannel, type Address } from './listen.ts';
import type { OAuthOptions } from './oauth.ts';

const MIN_TOKEN_LENGTH = 16;
const MAX_PORT = 65_535;

/** As they were typed. */
export interface HttpFlags {
  host: string;
  port: string;
  publicUrl?: string;
  maxBody: string;
  rateLimit: string;
}

export interface HttpOptions extends Address {
  publicUrl: string | undefined;
  maxBody: number;
  rateLimit: number;
  token: string | undefined;
  oauth: OAuthOptions | undefined;
}

function wholeNumber(flag: string, text: string, least: number, most: number): number {
  const number = Number(text);
  if (/^\d+$/.test(text) && number >= least && number <= most) return number;
  throw new ArgumentError(`${flag} takes a whole number from ${least} to ${most}, not "${text}".`);
}

/** It names something in tokens and headers, so it has no user, query or fragment. */
function isPlainUrl(text: string): boolean {
  return /^https?:\/\/[^\s@?#"\\]+$/i.test(text) && URL.canParse(text);
}

function publicUrlOf(text: string | undefined): string | undefined {
  if (text === undefined || isPlainUrl(text)) return text;
  throw new ArgumentError('--public-url takes the URL at which clients reach /mcp, such as https://clew.example/mcp.');
}

function checkToken(token: string): string {
  if (token.length >= MIN_TOKEN_LENGTH && /^[!-~]+$/.test(token)) return token;
  const rule = `at least ${MIN_TOKEN_LENGTH} ASCII characters, and no space`;
  throw new ArgumentError(`CLEW_HTTP_TOKEN must have ${rule}. "openssl rand -hex 32" makes a good one.`);
}

function readAuthentication(): Pick<HttpOptions, 'token' | 'oauth'> {
  const variables = readVariables();
  const token = variables.get('CLEW_HTTP_TOKEN');
  const issuer = variables.get('CLEW_OAUTH_ISSUER');
  const tenantClaim = variables.get('CLEW_OAUTH_TENANT_CLAIM');
  if (issuer === undefined) {
    if (tenantClaim !== undefined) throw new ArgumentError('CLEW_OAUTH_TENANT_CLAIM needs CLEW_OAUTH_ISSUER. Set it.');
    // A token that is set but empty was meant to protect the server, and must not leave it open.
    const secret = token ?? process.env['CLEW_HTTP_TOKEN'];
    return { token: secret === undefined ? undefined : checkToken(secret), oauth: undefined };
  }
  if (token !== undefined) throw new ArgumentError('CLEW_HTTP_TOKEN and CLEW_OAUTH_ISSUER are both set. Unset one.');
  if (isPlainUrl(issuer) && isPrivateChannel(issuer)) return { token: undefined, oauth: { issuer, tenantClaim } };
  throw new ArgumentError('CLEW_OAUTH_ISSUER must be an https URL, or an http one on loopback.');
}

/** Checks the flags and the variables, so that nothing is bound under a setting that is wrong or unsafe. */
export function resolveHttpOptions(flags: HttpFlags): HttpOptions {
  const options: HttpOptions = {
    host: flags.host.replace(/^\[(.*)\]$/, '$1'),
    port: wholeNumber('--port', flags.port, 0, MAX_PORT),
    publicUrl: publicUrlOf(flags.publicUrl),
    maxBody: wholeNumber('--max-body', flags.maxBody, 1, constants.MAX_STRING_LENGTH),
    rateLimit: wholeNumber('--rate-limit', flags.rateLimit, 0, Number.MAX_SAFE_INTEGER),
    ...readAuthentication(),
  };
  if (!/^[\w.:-]+$/.test(options.host))
    throw new ArgumentError('--host takes an address or a name, such as 127.0.0.1.');
  const isExposed = options.publicUrl !== undefined || !isLoopback(options.host);
  if (!isExposed || options.token !== undefined || options.oauth) return options;
  const flag = options.publicUrl === undefined ? `--host ${flags.host}` : '--public-url';
  throw new ArgumentError(`${flag} lets other machines in. Set CLEW_HTTP_TOKEN or CLEW_OAUTH_ISSUER first.`);
}
