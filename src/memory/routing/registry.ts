// Registering machines, projects, tasks and aliases.
import { posix, win32 } from 'node:path';
import { ClewError } from '../../base/errors.ts';
import { quoted } from '../../base/shorten.ts';
import type { Draft } from '../graph/store/draft.ts';
import type { State } from '../graph/store/state.ts';
import { aliasAt, findAlias, objectionTo, setAlias, type Alias } from './aliases.ts';
import * as entities from './entities.ts';
import { findMachine, machineAt, type Machine, type Viewpoint } from './machines.ts';
import { compareProjects, projectFrom, type Project, type StoredProject } from './projects.ts';
import type { AliasKind } from './speech/match.ts';
import { compactKeyOf } from './speech/words.ts';

export const TASK_STATES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export const KINDS = ['machine', 'project', 'task', 'alias'] as const;
export type Kind = (typeof KINDS)[number];

export interface Task {
  id: string;
  title: string;
  state: (typeof TASK_STATES)[number];
}

export interface Registry {
  machines: Machine[];
  projects: Project[];
  tasks: (Task & { projectId: string })[];
  aliases: Alias[];
}

const FINDERS: Record<Kind, (state: State, id: string) => number | undefined> = {
  machine: findMachine,
  project: (state, id) => entities.find(state, 'Project', id),
  task: (state, id) => entities.find(state, 'Task', id),
  alias: findAlias,
};

function requireEntity(state: State, kind: Kind, id: string): number {
  const node = FINDERS[kind](state, id);
  if (node !== undefined) return node;
  throw new ClewError('NOT_FOUND', `There is no ${kind} ${quoted(id)}. "clew ${kind} list" shows those there are.`);
}

function requireKey(name: string): string {
  const key = compactKeyOf(name);
  if (key !== '') return key;
  throw new ClewError('INVALID_ARGUMENT', `${quoted(name)} can't be said. Give a name with a letter or a digit.`);
}

/** The folder may be on a machine of another kind than this one. */
function normalisedRoot(root: string): string {
  if (root.startsWith('/')) return posix.resolve(root);
  if (/^(?:[a-z]:[\\/]|\\\\)/i.test(root)) return win32.resolve(root).replace(/^[a-z]/, (drive) => drive.toUpperCase());
  throw new ClewError('INVALID_ARGUMENT', `workspaceRoot ${quoted(root)} is relative. Give the folder's whole path.`);
}

function projectIdOf(machine: string, root: string): string {
  return entities.idFor('Project', compactKeyOf(machine), normalisedRoot(root));
}

function projectAt(state: State, node: number, viewpoint: Viewpoint): Project {
  const { name, connected } = machineAt(state, entities.sources(state, 'OWNS', node)[0]!, viewpoint);
  return projectFrom({ ...entities.fieldsOf<StoredProject>(state, node), machine: name, connected });
}

export function registerMachine(
  draft: Draft,
  { name, connected, reason }: { name: string; connected?: boolean; reason?: string },
): number {
  const key = requireKey(name);
  const id = entities.idFor('Machine', key);
  return entities.upsert(draft, 'Machine', { id, key, name, connected, reason, lastSeen: entities.timeOf(draft) });
}

export function hasProject(state: State, machine: string, root: string): boolean {
  return FINDERS.project(state, projectIdOf(machine, root)) !== undefined;
}

export function registerProject(
  draft: Draft,
  { title, workspaceRoot, machine }: Pick<Project, 'title' | 'workspaceRoot' | 'machine'>,
  viewpoint: Viewpoint,
): Project {
  const isNew = !hasProject(draft, machine, workspaceRoot);
  const owner = findMachine(draft, machine) ?? registerMachine(draft, { name: machine });
  const project = entities.upsert(draft, 'Project', {
    id: projectIdOf(machine, workspaceRoot),
    key: requireKey(title),
    title,
    workspaceRoot: normalisedRoot(workspaceRoot),
  });
  if (isNew) entities.link(draft, owner, 'OWNS', project);
  return projectAt(draft, project, viewpoint);
}

/** Points a project at the folder that it moved to. Its id follows from the root, and all that belongs to it stays. */
export function moveProject(draft: Draft, machine: string, from: string, to: string): number {
  const project = requireEntity(draft, 'project', projectIdOf(machine, from));
  return entities.update(draft, project, { id: projectIdOf(machine, to), workspaceRoot: normalisedRoot(to) });
}

export function recordTask(
  draft: Draft,
  projectId: string,
  { id, title, state }: Omit<Task, 'id'> & Partial<Task>,
): Task {
  const project = requireEntity(draft, 'project', projectId);
  if (id !== undefined && !entities.sources(draft, 'HAS', requireEntity(draft, 'task', id)).includes(project)) {
    throw new ClewError('CONFLICT', `The task ${quoted(id)} is another project's. Give that project's id, or no id.`);
  }
  const task = { id: id ?? entities.newId('Task'), title, state };
  const node = entities.upsert(draft, 'Task', task);
  if (id === undefined) entities.link(draft, project, 'HAS', node);
  return task;
}

export function teachAlias(draft: Draft, projectId: string, text: string, kind: AliasKind): Alias {
  requireKey(text);
  const project = requireEntity(draft, 'project', projectId);
  const objection = objectionTo(draft, text, project);
  if (objection) throw new ClewError('CONFLICT', `${objection} Choose another, or unregister that first.`);
  return aliasAt(draft, setAlias(draft, project, text, kind));
}

function removeWithBelongings(draft: Draft, node: number): void {
  const belongings = [
    ...(['OWNS', 'HAS', 'LEARNED_ALIAS'] as const).flatMap((type) => entities.targets(draft, node, type)),
    ...(['RESOLVED_TO', 'ABOUT', 'LAST_MEANT'] as const).flatMap((type) => entities.sources(draft, type, node)),
  ];
  for (const belonging of belongings) removeWithBelongings(draft, belonging);
  entities.remove(draft, node);
}

export function unregister(draft: Draft, kind: Kind, id: string): void {
  removeWithBelongings(draft, requireEntity(draft, kind, id));
}

function taskAt(state: State, node: number): Registry['tasks'][number] {
  const project = entities.fieldsOf<StoredProject>(state, entities.sources(state, 'HAS', node)[0]!);
  return { ...entities.fieldsOf<Task>(state, node), projectId: project.id };
}

/** The one list of this kind. */
export function listingOf(state: State, kind: Kind, viewpoint: Viewpoint): Partial<Registry> {
  const all = <Item>(
    label: entities.Label,
    itemAt: (state: State, node: number, viewpoint: Viewpoint) => Item,
  ): Item[] => Array.from(state.nodeIds(label), (node) => itemAt(state, node, viewpoint));
  switch (kind) {
    case 'machine':
      return { machines: all('Machine', machineAt) };
    case 'project':
      return { projects: all('Project', projectAt).sort(compareProjects) };
    case 'task':
      return { tasks: all('Task', taskAt) };
    case 'alias':
      return { aliases: all('Alias', aliasAt) };
  }
}
