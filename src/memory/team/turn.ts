import { randomUUID } from 'node:crypto';
import { isUnreachable } from '../../base/errors.ts';
import type { RemoteGraph } from './remote-graph.ts';
import type { Head } from './shared-log.ts';

const CLAIM_AFTER_MS = 100;
/** An older claim is taken for that of a writer that died. */
const CLAIM_LIFETIME_MS = 3000;

/**
 * One write's turn. Whoever wrote last has nothing to catch up on, and would win every race; so a write that keeps
 * losing claims the next commit, and the others hold back. That is a courtesy: only the head's hash guards the log.
 */
export class Turn {
  readonly #graph: RemoteGraph;
  readonly #id = randomUUID();
  #firstTriedAt: number | undefined;
  #hasClaimed = false;
  #rival = { claim: '', seenAt: 0 };

  constructor(graph: RemoteGraph) {
    this.#graph = graph;
  }

  /** Whether to try the write on this head, rather than to look again. */
  isDue({ claim }: Head): boolean {
    const now = performance.now();
    this.#firstTriedAt ??= now;
    if (claim === this.#id) return true;
    if (claim) {
      if (claim !== this.#rival.claim) this.#rival = { claim, seenAt: now };
      if (now - this.#rival.seenAt >= CLAIM_LIFETIME_MS) this.#replace(claim, '');
      return false;
    }
    if (now - this.#firstTriedAt < CLAIM_AFTER_MS) return true;
    this.#hasClaimed = true;
    return !this.#replace('', this.#id);
  }

  end(): void {
    try {
      if (this.#hasClaimed) this.#replace(this.#id, '');
    } catch (error) {
      // The write's own outcome is what counts, and the claim runs out by itself.
      if (!isUnreachable(error)) throw error;
    }
  }

  #replace(claim: string, next: string): boolean {
    return this.#graph.write('MATCH (head:_Head {claim: $claim}) SET head.claim = $next RETURN 1', { claim, next });
  }
}
