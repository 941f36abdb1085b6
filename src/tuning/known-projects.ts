// Which folders are checkouts of one project, and under which names its files lie in `tuning/`.
import { basename } from 'node:path';
import { wideHash } from '../base/hash.ts';
import { type Format, isTextList, recordsIn } from './stored-file.ts';

/** What tells one folder's project from others. The commit and the origin each include its path in the repository. */
export interface Identity {
  /** A real path. */
  root: string;
  commit: string | undefined;
  origin: string | undefined;
  /** Whether this repository once had that root commit, as it has if the commit was amended. */
  hadCommit(commit: string): boolean;
}

export interface KnownProject {
  /** Its files start with these. It has several if its checkouts were taught apart, and then the first is written. */
  names: string[];
  /** Where it has been seen. */
  roots: string[];
  commits: string[];
  origins: string[];
}

/** The name of a project that was first seen at this real path. Files that no known project claims have it too. */
export function nameOf(root: string): string {
  return `${basename(root).slice(0, 40)}-${wideHash(root).toString(36)}`;
}

function isCheckoutOf(
  { roots, commits, origins }: KnownProject,
  { root, commit, origin, hadCommit }: Identity,
): boolean {
  if (commits.some((each) => each === commit) || origins.some((each) => each === origin)) return true;
  // Another repository may have taken the place of one that moved away.
  return roots.includes(root) && (commits.length === 0 || commits.some(hadCommit));
}

function unclaimedName(known: readonly KnownProject[], root: string): string {
  const taken = new Set(known.flatMap(({ names }) => names));
  let name = nameOf(root);
  for (let ordinal = 2; taken.has(name); ordinal++) name = `${nameOf(root)}-${ordinal}`;
  return name;
}

export interface Recognition {
  project: KnownProject;
  /** The known projects with this one among them. It is the list that was given, if that says it all. */
  known: readonly KnownProject[];
  /** Whether the project was known, or has files under its folder's name. */
  isFamiliar: boolean;
}

/** A checkout can show that several known projects are one, as a full clone does for a shallow one and its source. */
export function recognise(
  known: readonly KnownProject[],
  identity: Identity,
  hasFiles: (name: string) => boolean,
): Recognition {
  const { root, commit, origin } = identity;
  const same = known.filter((project) => isCheckoutOf(project, identity));
  const name = unclaimedName(known, root);
  const hasOwnFiles = hasFiles(name);
  const joined = (field: keyof KnownProject, added: string | undefined): string[] => [
    ...new Set([...same.flatMap((project) => project[field]), ...(added === undefined ? [] : [added])]),
  ];
  const project = {
    names: joined('names', hasOwnFiles || same.length === 0 ? name : undefined),
    roots: joined('roots', root),
    commits: joined('commits', commit),
    origins: joined('origins', origin),
  };
  const isFamiliar = hasOwnFiles || same.length > 0;
  if (JSON.stringify(same) === JSON.stringify([project])) return { project, known, isFamiliar };
  const others = known
    .filter((other) => !same.includes(other))
    .map((other) => ({ ...other, roots: other.roots.filter((each) => each !== root) }));
  return { project, known: [...others, project], isFamiliar };
}

export const KNOWN_PROJECTS_FORMAT: Format<readonly KnownProject[]> = {
  field: 'projects',
  empty: [],
  parse: (value) =>
    recordsIn(value).map(({ names, roots, commits, origins }, at) => {
      const areNames = isTextList(names) && names.length > 0 && names.every((name) => basename(name) === name);
      if (areNames && isTextList(roots) && isTextList(commits) && isTextList(origins)) {
        return { names, roots, commits, origins };
      }
      throw new Error(`project ${at + 1} is not {names, roots, commits, origins}`);
    }),
};
