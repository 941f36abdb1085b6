import * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import { jsonSize } from '../../cypher/json-rows.ts';
import { fromJson } from '../../cypher/json.ts';
import { DEFAULT_LIMITS, type Limits } from '../../cypher/limits.ts';
import type { ValueMap } from '../../cypher/values.ts';

export const MAX_REQUEST_BYTES: number = 16 * 2 ** 20;
export const MAX_TIMEOUT_MS = 300_000;
const LONGEST_NAME = 200;

export const NAME = z.string().trim().min(1).max(LONGEST_NAME);
export const PARAMS = z.record(z.string(), z.unknown()).optional().describe('The values of $name in the query');
export const SNAPSHOT_URI = z
  .string()
  .optional()
  .describe('An earlier snapshot_id, to read the graph as it was then')
  .meta({ help: "An earlier snapshot: its URI, its commit's number, the start of its hash, or a date" });
export const AT_FLAG = '--at <snapshot>';
export const OFFSET = z
  .int()
  .min(0)
  .default(0)
  .describe("A cut reply's next_offset")
  .meta({ help: 'How many rows to pass over' });
export const ROUTING = z.boolean().optional().describe('Use the graph of routing and notes');
export const TIMEOUT = z
  .int()
  .min(1)
  .max(MAX_TIMEOUT_MS)
  .default(DEFAULT_LIMITS.deadline)
  .meta({ help: 'How long the query may run' });

export function checkRequestSize(request: unknown): void {
  if (jsonSize(request, MAX_REQUEST_BYTES) <= MAX_REQUEST_BYTES) return;
  const message = `The request is over ${MAX_REQUEST_BYTES / 2 ** 20} MiB. Send it in parts, or use "clew graph import".`;
  throw new ClewError('LIMIT', message, { limit: 'request_size' });
}

export interface QueryOptions {
  params: ValueMap;
  limits: Partial<Limits>;
}

export function queryOptionsOf(input: { params?: Record<string, unknown>; timeout_ms: number }): QueryOptions {
  const { params = {}, timeout_ms: deadline } = input;
  checkRequestSize(params);
  return {
    params: new Map(Object.entries(params).map(([name, json]) => [name, fromJson(json)])),
    limits: { deadline },
  };
}

export function refuseBoth(first: string, second: string): never {
  throw new ClewError('INVALID_ARGUMENT', `${first} and ${second} don't go together. Leave one out.`);
}
