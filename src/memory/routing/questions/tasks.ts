import { uniqueBy } from '../../../base/collections.ts';
import { counted } from '../../../base/counts.ts';
import { quoted } from '../../../base/shorten.ts';
import type { Viewpoint } from '../machines.ts';
import { compareProjects, projectFrom, type Project, type ProjectRow } from '../projects.ts';
import { compactKeyOf } from '../speech/words.ts';
import { projectPath, taskPath } from '../wording.ts';
import { ACTIVE_TASKS, BLAST_RADIUS } from './queries.ts';
import type { Finding, RoutingQuestion } from './question.ts';

const ACTIVE_STATES = ['running', 'queued'];

export interface ActiveTask {
  id: string;
  task: string;
  state: string;
  project: string;
  machine: string;
  connected: boolean;
}

export function whatsRunning(
  state: string | undefined,
  viewpoint: Viewpoint,
): RoutingQuestion<ActiveTask, Finding<ActiveTask>> {
  const states = state === undefined ? ACTIVE_STATES : [state];
  return {
    query: { cypher: ACTIVE_TASKS, params: { states, ...viewpoint } },
    interpret: (rows) => ({
      outcome: 'answered_with_path',
      summary: `${counted(rows.length, 'task')} ${states.join(' or ')}.`,
      rows,
      paths: rows.map(({ machine, project, task }) => taskPath({ machine, title: project }, task)),
    }),
  };
}

export interface BlastRadius extends Finding<{ title: string; hops: 1 | 2; state?: string }> {
  /** The projects on other machines that have the title of one on this. */
  copies: Project[];
}

/** A machine that owns nothing gives one row, with nothing but its name. */
export type Reached = ProjectRow & { targetName: string; task: string | null; state: string };

function radiusOf(name: string, found: readonly Reached[]): BlastRadius {
  const nothing = { rows: [], paths: [], copies: [] };
  if (!found[0]) return { outcome: 'unknown_name', summary: `No machine is called ${quoted(name)}.`, ...nothing };
  const { targetName } = found[0];
  const own = found.filter(({ machine }) => machine === targetName);
  if (own.length === 0) return { outcome: 'not_in_graph', summary: `${targetName} has no project.`, ...nothing };

  const projects = uniqueBy(own, ({ id }) => id);
  const tasks = own.filter(({ task }) => task !== null);
  const elsewhere = uniqueBy(found, ({ id }) => id).filter(({ machine }) => machine !== targetName);
  const aboutTasks = tasks.length > 0 ? ` and ${counted(tasks.length, 'active task')}` : '';
  return {
    outcome: 'answered_with_path',
    summary: `${targetName} has ${counted(projects.length, 'project')}${aboutTasks}.`,
    rows: [
      ...projects.map(({ title }) => ({ title, hops: 1 as const })),
      ...tasks.map(({ task, state }) => ({ title: task!, hops: 2 as const, state })),
    ],
    paths: [...projects.map(projectPath), ...tasks.map((row) => taskPath(row, row.task!))],
    copies: elsewhere.toSorted(compareProjects).map(projectFrom),
  };
}

export function blastRadius(
  machine: string,
  depth: number,
  viewpoint: Viewpoint,
): RoutingQuestion<Reached, BlastRadius> {
  const params = { machine: compactKeyOf(machine), states: depth > 1 ? ACTIVE_STATES : [], ...viewpoint };
  return { query: { cypher: BLAST_RADIUS, params }, interpret: (found) => radiusOf(machine, found) };
}
