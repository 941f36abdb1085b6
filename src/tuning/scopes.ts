import { basename } from 'node:path';
import { ClewError } from '../base/errors.ts';
import { type Format, recordsIn } from './stored-file.ts';

export const ISOLATIONS = ['strict', 'shared'] as const;
export const LINK_TYPES = ['reference', 'bidirectional', 'shared'] as const;
export type LinkType = (typeof LINK_TYPES)[number];

/** The scope that holds it searches the one that it names. */
export interface Link {
  project_id: string;
  link_type: LinkType;
}

export interface Scope {
  project_id: string;
  /** A real path. */
  root: string;
  isolation: (typeof ISOLATIONS)[number];
  description: string;
  links: Link[];
}

/** The scope of the project at `root`. One that nobody registered is shared, and named after its folder. */
export function scopeAt(scopes: readonly Scope[], root: string): Scope {
  const registered = scopes.find((scope) => scope.root === root);
  if (registered) return registered;
  let id = basename(root);
  for (let ordinal = 2; scopes.some(({ project_id }) => project_id === id); ordinal++) {
    id = `${basename(root)}-${ordinal}`;
  }
  return { project_id: id, root, isolation: 'shared', description: '', links: [] };
}

/** The registered scopes, and the current project's if there is such a project. */
export function knownScopes(scopes: readonly Scope[], root: string | undefined): readonly Scope[] {
  return root === undefined || scopes.some((scope) => scope.root === root)
    ? scopes
    : [...scopes, scopeAt(scopes, root)];
}

export function scopeNamed(scopes: readonly Scope[], id: string): Scope {
  const scope = scopes.find(({ project_id }) => project_id === id);
  if (scope) return scope;
  const ids = scopes.map(({ project_id }) => project_id).join(', ') || 'none';
  throw new ClewError('NOT_FOUND', `There is no scope "${id}". The scopes are: ${ids}.`);
}

/** The scopes that `scope` searches. A strict scope's links are suspended, both ways. */
export function linkedTo(scopes: readonly Scope[], scope: Scope): { scope: Scope; link_type: LinkType }[] {
  if (scope.isolation === 'strict') return [];
  return scope.links.flatMap(({ project_id, link_type }) => {
    const other = scopes.find((candidate) => candidate.project_id === project_id);
    return other?.isolation === 'shared' ? [{ scope: other, link_type }] : [];
  });
}

/** Adds a scope, or updates the one with its id and root. A folder has one scope, so none is a way around a strict one. */
export function withScope(scopes: readonly Scope[], wanted: Omit<Scope, 'links'>): Scope[] {
  const clash = scopes.find(({ project_id, root }) => (project_id === wanted.project_id) !== (root === wanted.root));
  if (clash) {
    const remedy = `Use that id with that root, or first run "clew scopes rm ${clash.project_id}".`;
    throw new ClewError('CONFLICT', `The scope "${clash.project_id}" is at ${clash.root}. ${remedy}`);
  }
  const existing = scopes.find(({ root }) => root === wanted.root);
  if (!existing) return [...scopes, { ...wanted, links: [] }];
  return scopes.map((scope) => (scope === existing ? { ...scope, ...wanted } : scope));
}

/** Gives a project that moved to `root` the scope that it had at one of its former roots. */
export function withScopeMoved(
  scopes: readonly Scope[],
  formerRoots: readonly string[],
  root: string,
): readonly Scope[] {
  const moved = scopes.find((scope) => formerRoots.includes(scope.root));
  if (!moved || scopes.some((scope) => scope.root === root)) return scopes;
  return scopes.map((scope) => (scope === moved ? { ...scope, root } : scope));
}

function relinked(scope: Scope, otherId: string, type: LinkType | 'none'): Scope {
  const kept = scope.links.filter(({ project_id }) => project_id !== otherId);
  return { ...scope, links: type === 'none' ? kept : [...kept, { project_id: otherId, link_type: type }] };
}

export function withLink(scopes: readonly Scope[], idA: string, idB: string, type: LinkType | 'none'): Scope[] {
  const [a, b] = [scopeNamed(scopes, idA), scopeNamed(scopes, idB)];
  if (a === b) throw new ClewError('INVALID_ARGUMENT', `"${idA}" can't be linked to itself. Name two scopes.`);
  const strict = [a, b].find(({ isolation }) => isolation === 'strict');
  if (strict && type !== 'none') {
    const remedy = 'Create it again with isolation "shared" (--shared on the command line).';
    throw new ClewError(
      'INVALID_ARGUMENT',
      `The scope "${strict.project_id}" is strict, so it has no links. ${remedy}`,
    );
  }
  // A reference says nothing of the other direction, but it replaces a link that ran both ways.
  const refersBack = b.links.some((link) => link.project_id === idA && link.link_type === 'reference');
  const backOfReference = refersBack ? 'reference' : 'none';
  return scopes.map((scope) => {
    if (scope === a) return relinked(a, idB, type);
    return scope === b ? relinked(b, idA, type === 'reference' ? backOfReference : type) : scope;
  });
}

export function withoutScope(scopes: readonly Scope[], id: string): Scope[] {
  const removed = scopeNamed(scopes, id);
  return scopes.filter((scope) => scope !== removed).map((scope) => relinked(scope, id, 'none'));
}

function isScope(scope: Partial<Record<keyof Scope, unknown>>): scope is Scope {
  const isLink = ({ project_id, link_type }: Record<string, unknown>): boolean =>
    typeof project_id === 'string' && LINK_TYPES.some((type) => type === link_type);
  return (
    [scope.project_id, scope.root, scope.description].every((field) => typeof field === 'string') &&
    ISOLATIONS.some((isolation) => isolation === scope.isolation) &&
    recordsIn(scope.links).every(isLink)
  );
}

export const SCOPES_FORMAT: Format<readonly Scope[]> = {
  field: 'scopes',
  empty: [],
  parse: (value) =>
    recordsIn(value).map((written, at) => {
      const scope = { isolation: 'strict', description: '', links: [], ...written };
      if (isScope(scope)) return scope;
      throw new Error(`scope ${at + 1} lacks a field or has one of the wrong kind`);
    }),
};
