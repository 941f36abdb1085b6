import { compareText } from '../../base/collections.ts';
import type { Snapshot } from '../graph/store/snapshot.ts';
import { fieldsOf } from './entities.ts';
import { CONNECTED } from './machines.ts';

export interface StoredProject {
  id: string;
  key: string;
  title: string;
  workspaceRoot: string;
}

export interface Project {
  id: string;
  title: string;
  machine: string;
  workspaceRoot: string;
  connected: boolean;
  /** Such as `Portfolio on laptop`. */
  label: string;
}

/** What a query returns for `PROJECT_COLUMNS`. */
export type ProjectRow = Omit<Project, 'label'>;

/** For the machine `m` and its project `p`. */
export const PROJECT_COLUMNS: string = `p.id AS id, p.title AS title, m.name AS machine, p.workspaceRoot AS workspaceRoot, ${CONNECTED} AS connected`;

export function projectFrom({ id, title, machine, workspaceRoot, connected }: ProjectRow): Project {
  return { id, title, machine, workspaceRoot, connected, label: `${title} on ${machine}` };
}

function compareNames(a: string, b: string): number {
  return compareText(a.toLowerCase(), b.toLowerCase()) || compareText(a, b);
}

export function compareProjects(a: ProjectRow, b: ProjectRow): number {
  return (
    compareNames(a.machine, b.machine) ||
    compareNames(a.title, b.title) ||
    compareText(a.workspaceRoot, b.workspaceRoot)
  );
}

/** The folders of all the projects, whatever machines they are on. */
export function registeredRoots(snapshot: Snapshot): string[] {
  return Array.from(snapshot.nodeIds('Project'), (node) => fieldsOf<StoredProject>(snapshot, node).workspaceRoot);
}
