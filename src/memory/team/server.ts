import { checkpoint, warn } from '../../base/checkpoint.ts';
import { ClewError } from '../../base/errors.ts';
import { pause } from '../../base/pause.ts';
import type { JsonRow } from '../../cypher/json-rows.ts';
import { serverNameOf } from './address.ts';
import { releaseLink, takeLink, type Link } from './link.ts';
import type { Command } from './messages.ts';
import { risksOf, type Durability } from './risks.ts';

const UNREACHABLE_AFTER_MS = 2000;
/** Then a new connection tells a slow server from a dead one. Each further try waits twice as long. */
const FIRST_WAIT_MS = 1000;
const MAX_TRIES = 6;
const RECONNECT_PAUSE_MS = 100;
const LONGEST_REASON = 300;

const PASSING_REFUSAL = /^LOADING|Max pending queries/;
const BAD_CREDENTIALS = /^(?:WRONGPASS|NOAUTH|NOPERM|ERR AUTH)/;
const NO_SUCH_GRAPH = /Invalid graph operation on empty key/;

/** A team's FalkorDB. It connects when it is first asked something, and again whenever the connection breaks. */
export class TeamServer {
  readonly name: string;
  readonly #url: string;
  readonly #warnedOf = new Set<string>();
  #link: Link | undefined;
  #isConnected = false;
  #silentSince: number | undefined;

  constructor(url: string) {
    this.#url = url;
    this.name = serverNameOf(url);
  }

  /**
   * Sends a command until it is answered, so it must be harmless to run twice. After a lost reply, `recover` may find
   * out what became of it, and give its rows.
   */
  run(command: Command, recover?: () => JsonRow[] | undefined): JsonRow[] {
    let reason = '';
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const recovered = tries > 0 && recover?.();
      if (recovered) return recovered;
      const link = this.#connected();
      const sentAt = performance.now();
      const reply = link.send(command, FIRST_WAIT_MS * 2 ** tries);
      if (reply.type === 'rows') return reply.rows;
      if (reply.type !== 'lost' && reply.type !== 'refused') throw new Error(`A query was answered "${reply.type}".`);
      reason = reply.reason;
      if (reply.type === 'lost') {
        this.#isConnected = false;
        this.#silentSince = sentAt;
      } else if (NO_SUCH_GRAPH.test(reason)) return [];
      else if (PASSING_REFUSAL.test(reason)) pause(RECONNECT_PAUSE_MS * 2 ** tries);
      else throw this.#refusal(reason);
    }
    throw this.#unreachable(reason);
  }

  close(): void {
    if (this.#link) releaseLink(this.#link);
    this.#link = undefined;
    this.#isConnected = false;
  }

  /** A server that has been silent for long gets one try, so that not every call waits for it anew. */
  #connected(): Link {
    while (!this.#isConnected) {
      checkpoint();
      if (!this.#link?.isOpen) this.#link = takeLink();
      this.#silentSince ??= performance.now();
      const deadline = this.#silentSince + UNREACHABLE_AFTER_MS;
      const reply = this.#link.send(
        { type: 'connect', url: this.#url },
        Math.max(deadline - performance.now(), FIRST_WAIT_MS),
      );
      if (reply.type === 'connected') this.#greet(reply.durability);
      else if ('reason' in reply && (BAD_CREDENTIALS.test(reply.reason) || performance.now() >= deadline)) {
        throw this.#unreachable(reply.reason);
      } else pause(RECONNECT_PAUSE_MS);
    }
    this.#silentSince = undefined;
    return this.#link!;
  }

  #greet(durability: Durability): void {
    this.#isConnected = true;
    for (const risk of risksOf(durability)) {
      if (!this.#warnedOf.has(risk)) warn(`The team server ${this.name} ${risk}`);
      this.#warnedOf.add(risk);
    }
  }

  #unreachable(reason: string): ClewError {
    const remedy = BAD_CREDENTIALS.test(reason)
      ? 'Check the user and password in CLEW_FALKOR_URL.'
      : 'Start it, or check CLEW_FALKOR_URL.';
    return new ClewError(
      'UNREACHABLE',
      `The team server ${this.name} can't be reached (${this.#shown(reason)}). ${remedy}`,
    );
  }

  #refusal(reason: string): ClewError {
    if (reason.startsWith('ERR unknown command')) {
      return new ClewError('STORAGE', `${this.name} is a Redis without FalkorDB. Check CLEW_FALKOR_URL.`);
    }
    return new ClewError(
      'STORAGE',
      `The team server ${this.name} refused a query (${this.#shown(reason)}). See its log.`,
    );
  }

  #shown(reason: string): string {
    const { password } = new URL(this.#url);
    const hidden = password ? reason.replaceAll(password, '…').replaceAll(decodeURIComponent(password), '…') : reason;
    return hidden.slice(0, LONGEST_REASON);
  }
}
