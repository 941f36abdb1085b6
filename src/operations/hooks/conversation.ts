import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { wideHash } from '../../base/hash.ts';
import { indexFolderFor } from '../../code/files/index-folder.ts';
import { ifReachable, statOf } from '../../code/files/reach.ts';

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

const hashOf = (text: string): string => wideHash(text).toString(36);

/** What the hooks have told one agent, as hashes beside the index. Without that record they only repeat themselves. */
export class Conversation {
  readonly #folder: string;
  readonly #file: string | undefined;
  #told: Set<string> | undefined;

  constructor(root: string, id: string | undefined) {
    this.#folder = join(indexFolderFor(root), 'conversations');
    this.#file = id === undefined ? undefined : join(this.#folder, hashOf(id));
  }

  knows(fact: string): boolean {
    const file = this.#file;
    this.#told ??= new Set(file === undefined ? [] : ifReachable(() => readFileSync(file, 'utf8'))?.split('\n'));
    return this.#told.has(hashOf(fact));
  }

  record(facts: readonly string[]): void {
    const file = this.#file;
    if (file === undefined || facts.length === 0) return;
    ifReachable(() => {
      mkdirSync(this.#folder, { recursive: true });
      appendFileSync(file, facts.map((fact) => `${hashOf(fact)}\n`).join(''));
    });
  }

  /** An agent whose context was cleared or compacted has lost what it was told. Old records go at the same time. */
  restart(): void {
    for (const name of ifReachable(() => readdirSync(this.#folder)) ?? []) {
      const file = join(this.#folder, name);
      const isOld = Date.now() - (statOf(file)?.mtimeMs ?? 0) > KEPT_MS;
      if (isOld || file === this.#file) ifReachable(() => rmSync(file, { force: true }));
    }
  }
}
