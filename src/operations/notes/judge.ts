// Judges notes by the code of one checkout, as it now is.
import { warn } from '../../base/checkpoint.ts';
import { getOrCreate } from '../../base/collections.ts';
import { wideHash } from '../../base/hash.ts';
import { oneLine } from '../../base/one-line.ts';
import { type Located, locate } from '../../code/anchors/locate.ts';
import { OtherBranches } from '../../code/anchors/other-branches.ts';
import { qualifiedNameIn, type Target } from '../../code/anchors/target.ts';
import { checkoutOf, gitFolderOf, mainCheckoutOf, readSettings } from '../../code/files/git-layout.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { Scope, StoredNote } from '../../memory/notes/note.ts';
import { ambiguityOf, targetsOf } from './about.ts';

export const STATUSES = ['fresh', 'stale', 'elsewhere', 'orphaned'] as const;
export type Status = (typeof STATUSES)[number];

export interface Note {
  id: string;
  text: string;
  ts: string;
  status: Status;
  /** A file or a folder. For code that is not here, where it last was. */
  file: string | null;
  symbol: string | null;
  /** The file that it was first in. If it was renamed, `path#Old.name`. */
  movedFrom?: string;
  /** Absent for `project`. */
  scope?: Scope;
  topic?: string;
  /** It waits on this machine for the team's server. */
  unsent?: true;
  /** It waits in the project's `.clew/` for a process that can write the memory. */
  held?: true;
}

/** What a new note records of where it was written. */
export function provenanceIn(root: string, machine: string): Pick<StoredNote, 'branch' | 'clone'> {
  const top = checkoutOf(root);
  if (top === undefined) return {};
  const branch = /^ref: refs\/heads\/(.+)/.exec(readSettings(`${gitFolderOf(top)}/HEAD`))?.[1];
  return { branch, clone: wideHash(`${machine} ${mainCheckoutOf(top) ?? top}`).toString(36) };
}

function movedFromOf(
  { keys: [key], files: [file] }: StoredNote,
  now: Pick<Target, 'key' | 'file'>,
): string | undefined {
  const name = key!.includes('#') && now.key.includes('#') ? qualifiedNameIn(key!, file!) : undefined;
  // A route's name changes with its mounts, while it stays where it is.
  const isRenamed = name !== undefined && !name.includes(' ') && name !== qualifiedNameIn(now.key, now.file);
  return isRenamed ? `${file}#${name}` : file === now.file ? undefined : file;
}

export function describeNote(note: StoredNote, status: Status, target: Target | undefined): Note {
  const { id, text, ts, keys, files, symbol, scope, topic, isUnsent, isHeld } = note;
  const now = target ?? (keys.length > 0 ? { key: keys.at(-1)!, file: files.at(-1)! } : undefined);
  const movedFrom = now && (note.versions ?? note.hash) !== undefined ? movedFromOf(note, now) : undefined;
  return {
    id,
    text,
    ts,
    status,
    file: now?.file ?? null,
    symbol: target?.symbol ?? symbol ?? null,
    ...(movedFrom !== undefined && { movedFrom }),
    ...(scope !== 'project' && { scope }),
    ...(topic !== undefined && { topic }),
    ...(isUnsent && { unsent: true }),
    ...(isHeld && { held: true }),
  };
}

/** It remembers what it has found, so it serves one call. */
export class Judge {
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
  targetOf(note: StoredNote): Target | undefined {
    return this.#locate(note)?.target;
  }

  /** Undefined if its code is not here. Unlike `statusOf`, it never runs git. */
  statusHere(note: StoredNote): 'fresh' | 'stale' | undefined {
    if (note.keys.length === 0) return 'fresh';
    const found = this.#locate(note);
    return found && (found.isUnchanged || found.target.kind === 'folder' ? 'fresh' : 'stale');
  }

  statusOf(note: StoredNote): Status {
    const { ts: time, branch, clone } = note;
    const isOtherClone = (): boolean =>
      clone !== undefined && clone !== provenanceIn(this.graph.root, this.#machine).clone;
    return (
      this.statusHere(note) ??
      (this.#branches.have(note, { time, branch, isOtherClone: isOtherClone() }) ? 'elsewhere' : 'orphaned')
    );
  }

  describe(note: StoredNote): Note {
    return describeNote(note, this.statusOf(note), this.targetOf(note));
  }

  #locate(note: StoredNote): Located | undefined {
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
