import * as z from 'zod';
import * as names from '../../memory/routing/questions/names.ts';
import * as tasks from '../../memory/routing/questions/tasks.ts';
import { defineOperation } from '../operation.ts';
import { NAME, OFFSET } from './inputs.ts';
import { renderReply } from './render-reply.ts';
import { replyLines } from './reply-lines.ts';
import { runQuestion } from './run-question.ts';

export const whatsRunning = defineOperation({
  name: 'whats_running',
  summary: 'List the running and queued tasks, with their projects and machines',
  input: z.object({
    state: z.enum(['running', 'queued']).optional().meta({ help: 'Only the tasks in this state' }),
    offset: OFFSET,
  }),
  run: ({ state, offset }, context) =>
    runQuestion(context, (viewpoint) => tasks.whatsRunning(state, viewpoint), offset),
  render: (output) => renderReply(output),
  command: { usage: 'task active', lines: replyLines },
});

export const machineBlastRadius = defineOperation({
  name: 'machine_blast_radius',
  summary: 'Show what depends on a machine, and which of its projects have copies elsewhere',
  input: z.object({
    machine: NAME,
    depth: z.int().min(1).max(2).default(2).describe('1 for projects, 2 for their active tasks too'),
    offset: OFFSET,
  }),
  run: ({ machine, depth, offset }, context) =>
    runQuestion(context, (viewpoint) => tasks.blastRadius(machine, depth, viewpoint), offset),
  render: (output) => renderReply(output),
  command: { usage: 'machine impact <machine>', lines: replyLines },
});

export const projectHistory = defineOperation({
  name: 'project_history',
  summary: 'List the latest requests that were routed to a project',
  input: z.object({
    project: NAME.describe('Its title, a confirmed alias or its id'),
    machine: NAME.optional().describe('Which copy, if there are several'),
    limit: z.int().min(1).max(20).default(5).meta({ help: 'How many at most' }),
    offset: OFFSET,
  }),
  run: (input, context) => runQuestion(context, (viewpoint) => names.projectHistory(input, viewpoint), input.offset),
  render: (output) => renderReply(output),
  command: { usage: 'project history <project>', lines: replyLines },
});

export const whyHeard = defineOperation({
  name: 'why_heard',
  summary: 'Say whose title or alias a name is, and which request taught it',
  input: z.object({ text: NAME, offset: OFFSET }),
  run: ({ text, offset }, context) => runQuestion(context, (viewpoint) => names.whyHeard(text, viewpoint), offset),
  render: (output) => renderReply(output),
  command: { usage: 'alias why <text>', lines: replyLines },
});
