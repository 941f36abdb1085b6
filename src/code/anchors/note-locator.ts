// Where the code of notes is in one checkout, and whether it has changed.
import { warn } from '../../base/checkpoint.ts';
import { getOrCreate } from '../../base/collections.ts';
import { wideHash } from '../../base/hash.ts';
import { oneLine } from '../../base/one-line.ts';
import { checkoutOf, gitFolderOf, mainCheckoutOf, readSettings } from '../files/git-layout.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { ambiguityOf, targetsOf } from './about.ts';
import type { Anchor } from './anchor.ts';
import { type Located, locate } from './locate.ts';
import { OtherBranches } from './other-branches.ts';
import type { Target } from './target.ts';

export const STATUSES = ['fresh', 'stale', 'elsewhere', 'orphaned'] as const;
export type NoteStatus = (typeof STATUSES)[number];

/** What a stored note says of its code, and of where and when it was written. */
export interface AnchoredNote extends Anchor {
  id: string;
  ts: string;
  branch?: string;
  clone?: string;
}

/** What a new note records of where it was written. */
export function provenanceIn(root: string, machine: string): Pick<AnchoredNote, 'branch' | 'clone'> {
  const top = checkoutOf(root);
  if (top === undefined) return {};
  const branch = /^ref: refs\/heads\/(.+)/.exec(readSettings(`${gitFolderOf(top)}/HEAD`))?.[1];
  return { branch, clone: wideHash(`${machine} ${mainCheckoutOf(top) ?? top}`).toString(36) };
}

/** It remembers what it has found, so it serves one call. */
export class NoteLocator {
  readonly graph: CodeGraph;
  readonly #machine: string;
  readonly #branches: OtherBranches;
  readonly #located = new Map<string, { found: Located | undefined }>();

  constructor(graph: CodeGraph, machine: string) {
    this.graph = graph;
    this.#machine = machine;
    this.#branches = new OtherBranches(graph.root);
  }

  /** Neither a note whose code is not here nor a note on no code has one. */
  targetOf(note: AnchoredNote): Target | undefined {
    return this.#locate(note)?.target;
  }

  /** Undefined if its code is not here. Unlike `statusOf`, it never runs git. */
  statusHere(note: AnchoredNote): 'fresh' | 'stale' | undefined {
    if (note.keys.length === 0) return 'fresh';
    const found = this.#locate(note);
    return found && (found.isUnchanged || found.target.kind === 'folder' ? 'fresh' : 'stale');
  }

  statusOf(note: AnchoredNote): NoteStatus {
    const { ts: time, branch, clone } = note;
    const isOtherClone = (): boolean =>
      clone !== undefined && clone !== provenanceIn(this.graph.root, this.#machine).clone;
    return (
      this.statusHere(note) ??
      (this.#branches.have(note, { time, branch, isOtherClone: isOtherClone() }) ? 'elsewhere' : 'orphaned')
    );
  }

  #locate(note: AnchoredNote): Located | undefined {
    if (note.keys.length === 0) return undefined;
    const { keys, hash, versions, lookalikes } = note;
    return getOrCreate(this.#located, JSON.stringify([keys, hash, versions, lookalikes]), () => {
      // Someone who writes a note by hand names its code as they would to `remember`.
      const named = (hash ?? versions) === undefined ? targetsOf(this.graph, keys.at(-1)!) : [];
      if (named.length > 1)
        warn(oneLine(`The note ${note.id || 'to import'} is on no code. ${ambiguityOf(keys.at(-1)!, named)}`));
      return { found: named.length === 1 ? { target: named[0]!, isUnchanged: true } : locate(this.graph, note) };
    }).found;
  }
}
