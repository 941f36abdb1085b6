import { resolve } from 'node:path';
import * as z from 'zod';
import { quoted } from '../../base/shorten.ts';
import { machineAt } from '../../memory/routing/machines.ts';
import * as registry from '../../memory/routing/registry.ts';
import { summaryLines } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { readRouting, writeRouting } from './access.ts';
import { NAME, SPEECH } from './inputs.ts';
import { renderReply } from './render-reply.ts';
import { listingLines } from './reply-lines.ts';

export const registerMachine = defineOperation({
  name: 'register_machine',
  summary: 'Add or update a machine',
  writes: true,
  input: z.object({
    name: NAME,
    connected: z.boolean().optional().describe('Leave it out to go by when the machine was last seen'),
    reason: SPEECH.optional().describe('Why it is not connected'),
  }),
  run: (input, context) =>
    writeRouting(context, (draft, viewpoint) => {
      const machine = machineAt(draft, registry.registerMachine(draft, input), viewpoint);
      return { summary: `Registered ${machine.name}.`, machine };
    }),
  render: (output) => renderReply(output),
  command: {
    usage: 'machine add <name>',
    switches: [
      { flag: '--online', help: 'It is connected, however long it is silent', gives: { connected: true } },
      { flag: '--offline', help: 'It is not connected', gives: { connected: false } },
    ],
    flags: { reason: '--reason <text>' },
    lines: summaryLines,
  },
});

export const registerProject = defineOperation({
  name: 'register_project',
  summary: 'Add a project to route to, or retitle the one in that folder',
  writes: true,
  input: z.object({
    title: NAME,
    workspaceRoot: SPEECH.describe("Its folder's absolute path").meta({
      help: 'Its folder. Only a shell on that machine may give a relative path',
    }),
    machine: NAME.optional().describe('By default, this one').meta({ help: 'Where it is (default: this machine)' }),
  }),
  order: ['title', 'workspaceRoot'],
  run: ({ title, workspaceRoot, machine }, context) =>
    writeRouting(context, (draft, viewpoint) => {
      const place = { workspaceRoot, machine: machine ?? context.settings.machine };
      const project = registry.registerProject(draft, { title, ...place }, viewpoint);
      return { summary: `Registered ${project.label} as ${project.id}.`, project };
    }),
  render: (output) => renderReply(output),
  command: {
    usage: 'project add <title> <workspace-root>',
    flags: { machine: '--machine <name>' },
    resolvePaths(args) {
      const { workspaceRoot: root, machine } = args;
      return machine === undefined && root !== '' ? { ...args, workspaceRoot: resolve(String(root)) } : args;
    },
    lines: summaryLines,
  },
});

export const recordTask = defineOperation({
  name: 'record_task',
  summary: "Add or update a project's task",
  writes: true,
  input: z.object({
    projectId: NAME,
    title: NAME,
    state: z.enum(registry.TASK_STATES),
    id: NAME.optional().describe('The task to update'),
  }),
  order: ['projectId', 'title', 'state'],
  run: ({ projectId, ...fields }, context) =>
    writeRouting(context, (draft) => {
      const task = registry.recordTask(draft, projectId, fields);
      return { summary: `Recorded ${quoted(task.title)} as ${task.id}: ${task.state}.`, task };
    }),
  render: (output) => renderReply(output),
  command: {
    usage: 'task add <project-id> <title>',
    flags: { state: '--state <state>', id: '--id <id>' },
    lines: summaryLines,
  },
});

export const teachAlias = defineOperation({
  name: 'teach_alias',
  summary: 'Give a project another name',
  writes: true,
  input: z.object({
    projectId: NAME,
    text: NAME,
    kind: z.enum(['confirmed', 'hint']).default('confirmed').describe('A hint is asked about until it is confirmed'),
  }),
  order: ['projectId', 'text'],
  run: ({ projectId, text, kind }, context) =>
    writeRouting(context, (draft) => {
      const alias = registry.teachAlias(draft, projectId, text, kind);
      return { summary: `Added the ${kind} alias ${quoted(alias.text)}.`, alias };
    }),
  render: (output) => renderReply(output),
  command: {
    usage: 'alias add <project-id> <text>',
    switches: [{ flag: '--hint', help: 'Ask about it until it is confirmed', gives: { kind: 'hint' } }],
    lines: summaryLines,
  },
});

export const unregister = defineOperation({
  name: 'unregister',
  summary: 'Remove a machine, project, task or alias, with all that belongs to it. Notes stay',
  writes: true,
  input: z.object({ kind: z.enum(registry.KINDS), id: NAME.describe("An id, a machine's name or an alias's text") }),
  order: ['kind', 'id'],
  run: ({ kind, id }, context) =>
    writeRouting(context, (draft) => {
      registry.unregister(draft, kind, id);
      return { summary: `Removed the ${kind} ${quoted(id)}.` };
    }),
  render: (output) => renderReply(output),
  command: registry.KINDS.map((kind) => ({
    usage: `${kind} remove <id>`,
    summary: 'Remove the one with this in the first column of the list, and all that belongs to it',
    implies: { kind },
    lines: summaryLines,
  })),
});

export const listRegistered = defineOperation({
  name: 'list_registered',
  summary: 'List the machines, projects, tasks or aliases',
  tool: false,
  input: z.object({ kind: z.enum(registry.KINDS) }),
  run: ({ kind }, context) =>
    readRouting(context, (snapshot, viewpoint) => ({
      summary: `Every registered ${kind}.`,
      ...registry.listingOf(snapshot, kind, viewpoint),
    })),
  render: (output) => renderReply(output),
  command: registry.KINDS.map((kind) => ({
    usage: `${kind} list`,
    summary: 'List them',
    implies: { kind },
    lines: (listing: Partial<registry.Registry>) => listingLines(kind, listing),
  })),
});
