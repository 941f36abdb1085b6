import type { MessagePort } from 'node:worker_threads';
import type { JsonRow } from '../../cypher/json-rows.ts';
import type { Durability } from './risks.ts';

export interface WorkerSetUp {
  /** Carries requests one way and replies the other. */
  port: MessagePort;
  /** Set to 1 once a reply has been posted. */
  signal: Int32Array;
}

export type Command = { type: 'read' | 'write'; graph: string; text: string } | { type: 'delete'; graph: string };
export type Request = Command | { type: 'connect'; url: string } | { type: 'disconnect' };

export interface Order {
  request: Request;
  /** How long the server may stay silent. */
  waitMs: number;
}

export type Reply =
  | { type: 'idle' }
  | { type: 'connected'; durability: Durability }
  | { type: 'rows'; rows: JsonRow[] }
  /** The server answered with an error. */
  | { type: 'refused'; reason: string }
  /** No answer came, so the server may or may not have acted. */
  | { type: 'lost'; reason: string; isStillAwaited?: true };
