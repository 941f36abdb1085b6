import * as z from 'zod';
import { answerClarification as clarify } from '../../memory/routing/clarify.ts';
import { confirmRoute as confirm } from '../../memory/routing/confirm.ts';
import { routeRequest as route } from '../../memory/routing/route.ts';
import { defineOperation } from '../operation.ts';
import { writeRouting } from './access.ts';
import { NAME, SPEECH } from './inputs.ts';
import { renderReply } from './render-reply.ts';
import { routeLines } from './reply-lines.ts';

const SAME_UTTERANCE = SPEECH.describe('The request that route_request was given');

export const routeRequest = defineOperation({
  name: 'route_request',
  summary:
    "Find the project that the user's request names, even if misheard. " +
    'If the reply has a prompt, put it to the user, then follow nextStep',
  writes: true,
  input: z.object({ utterance: SPEECH.describe("The user's words, unchanged") }),
  run: ({ utterance }, context) => writeRouting(context, (draft, viewpoint) => route(draft, utterance, viewpoint)),
  render: (output) => renderReply(output),
  command: { usage: 'route <utterance...>', summary: 'Find the project that a request names', lines: routeLines },
});

export const confirmRoute = defineOperation({
  name: 'confirm_route',
  summary: 'Route to the project that was offered, and learn what the user calls it. Call it only after they said yes',
  writes: true,
  input: z.object({ utterance: SAME_UTTERANCE, projectId: NAME }),
  order: ['utterance', 'projectId'],
  run: ({ utterance, projectId }, context) =>
    writeRouting(context, (draft, viewpoint) => confirm(draft, utterance, projectId, viewpoint)),
  render: (output) => renderReply(output),
  command: {
    usage: 'confirm <utterance> <project-id>',
    summary: 'Accept the project that route offered, and teach what you call it',
    lines: routeLines,
  },
});

export const answerClarification = defineOperation({
  name: 'answer_clarification',
  summary: 'Settle which of several projects a request meant',
  writes: true,
  input: z.object({
    utterance: SAME_UTTERANCE,
    answer: SPEECH.describe('What the user replied, such as "laptop" or "the second"'),
  }),
  order: ['utterance', 'answer'],
  run: ({ utterance, answer }, context) =>
    writeRouting(context, (draft, viewpoint) => clarify(draft, utterance, answer, viewpoint)),
  render: (output) => renderReply(output),
  command: { usage: 'clarify <utterance> <answer>', lines: routeLines },
});
