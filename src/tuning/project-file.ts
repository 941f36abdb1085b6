import { existsSync } from 'node:fs';
import { renameWithRetry } from '../base/atomic-file.ts';
import type { Lock } from '../base/lock.ts';
import { type Format, refuseDamaged, StoredFile } from './stored-file.ts';

export interface MergingFormat<Content> extends Format<Content> {
  /** All that either holds. Where only one of two values can hold, it is the first's. */
  merge(first: Content, second: Content): Content;
}

/**
 * One kind of what a project was taught. Checkouts that were taught apart have a file each. These are read as one,
 * and the next change gathers them in the first.
 */
export class ProjectFile<Content> extends StoredFile<Content> {
  readonly #format: MergingFormat<Content>;
  readonly #others: StoredFile<Content>[];
  readonly #beforeWriting: () => Promise<void>;

  constructor(
    [path, ...others]: readonly string[],
    format: MergingFormat<Content>,
    beforeWriting: () => Promise<void>,
  ) {
    super(path!, format);
    this.#format = format;
    this.#others = others.map((other) => new StoredFile(other, format));
    this.#beforeWriting = beforeWriting;
  }

  override get content(): Content {
    // The others are read first, since what leaves them meanwhile is by then in the first.
    const others = this.#contentsOf(this.#others);
    return others.reduce(this.#format.merge, super.content);
  }

  override get problem(): string | undefined {
    return super.problem ?? this.#others.map(({ problem }) => problem).find(Boolean);
  }

  override async update(change: (content: Content) => Content): Promise<Content> {
    await this.#beforeWriting();
    const others = this.#others.filter(({ path }) => existsSync(path));
    if (others.length === 0) return super.update(change);
    const locks: Lock[] = [];
    try {
      // One order for all processes, whichever file each takes for the first.
      for (const file of [this, ...others].toSorted((a, b) => (a.path < b.path ? -1 : 1)))
        locks.push(await file.lock());
      refuseDamaged(this);
      const changed = this.rewrite((first) => change(this.#contentsOf(others).reduce(this.#format.merge, first)));
      for (const { path } of others) if (existsSync(path)) renameWithRetry(path, `${path}.merged`);
      return changed;
    } finally {
      for (const lock of locks) lock.release();
    }
  }

  #contentsOf(files: readonly StoredFile<Content>[]): Content[] {
    return files.map(({ content }) => content).filter((content) => content !== this.#format.empty);
  }
}
