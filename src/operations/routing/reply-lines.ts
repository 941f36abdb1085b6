// The routing tools' replies, for a person.
import type { Confirmation } from '../../memory/routing/confirm.ts';
import type { Project } from '../../memory/routing/projects.ts';
import type { History, Provenance } from '../../memory/routing/questions/names.ts';
import type { ActiveTask, BlastRadius } from '../../memory/routing/questions/tasks.ts';
import type { Kind, Registry } from '../../memory/routing/registry.ts';
import type { Route } from '../../memory/routing/route-reply.ts';
import { inColumns, linesOr } from '../lines.ts';

/** What any of the routing and question tools may reply. */
export interface RoutingReply extends Partial<Omit<Confirmation, 'outcome'>> {
  outcome: string;
  summary: string;
  head: number;
  rows?: Row[];
  copies?: Project[];
}

function connectionOf({ connected }: { connected: boolean }): string {
  return connected ? 'connected' : 'offline';
}

type Row = ActiveTask | BlastRadius['rows'][number] | History['rows'][number] | Provenance['rows'][number];

function describeRow(row: Row): string | false {
  if ('task' in row)
    return `Task: ${row.task} (${row.state}), for ${row.project} on ${row.machine} (${connectionOf(row)})`;
  if ('hops' in row) return row.hops === 1 ? `Project: ${row.title}` : `Task: ${row.title} (${row.state})`;
  if ('text' in row) return `${row.ts}  ${row.text}`;
  return row.taughtAt !== null && `Taught at ${row.taughtAt}: ${row.taughtText}`;
}

/** The summary, and under it whatever applies. */
export function replyLines(reply: RoutingReply): string[] {
  const { outcome, project, lastMeant, disconnectedMachine: offline, learned, learningRefused } = reply;
  const details = [
    outcome,
    ...(reply.paths ?? []),
    project && outcome !== 'needs_confirmation' && `Folder: ${project.workspaceRoot}`,
    ...(reply.rows ?? []).map(describeRow),
    ...(reply.copies ?? []).map((copy) => `Copy: ${copy.label} (${connectionOf(copy)})`),
    lastMeant && `Last time you chose ${lastMeant.label}.`,
    offline && `Warning: ${offline.name} is offline${offline.reason ? ` (${offline.reason})` : ''}.`,
    learned && `Learned pronunciation: ${learned.text}.`,
    learningRefused && `Not learned: ${learningRefused.reason}`,
  ];
  return [reply.summary, ...details.flatMap((detail) => (detail ? `  ${detail}` : []))];
}

/** The command that answers a route's question. */
function nextCommandOf({ nextStep }: Pick<Route, 'nextStep'>): string[] {
  if (!nextStep) return [];
  const isConfirmation = nextStep.tool === 'confirm_route';
  const json = JSON.stringify(isConfirmation ? nextStep.arguments : { ...nextStep.arguments, answer: '1' });
  const command = `clew call ${nextStep.tool} '${json.replaceAll("'", String.raw`\u0027`)}'`;
  return [`  ${isConfirmation ? 'If so' : 'For the first'}: ${command}`];
}

export function routeLines(route: RoutingReply & Pick<Route, 'nextStep'>): string[] {
  return [...replyLines(route), ...nextCommandOf(route)];
}

const LISTINGS: Record<Kind, (registry: Partial<Registry>) => string[][]> = {
  machine: ({ machines = [] }) =>
    machines.map((machine) => [machine.name, connectionOf(machine), machine.reason ?? '']),
  project: ({ projects = [] }) => projects.map(({ id, label, workspaceRoot }) => [id, label, workspaceRoot]),
  task: ({ tasks = [] }) => tasks.map(({ id, state, projectId, title }) => [id, state, projectId, title]),
  alias: ({ aliases = [] }) => aliases.map(({ text, kind, projectId }) => [text, kind, projectId]),
};

export function listingLines(kind: Kind, registry: Partial<Registry>): readonly string[] {
  return linesOr(inColumns(LISTINGS[kind](registry)), `No ${kind} is registered.`);
}
