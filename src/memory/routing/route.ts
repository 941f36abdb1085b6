import { quoted } from '../../base/shorten.ts';
import type { Draft } from '../graph/store/draft.ts';
import { lastMeantBy, openQuestion, recordRoute, supersedeQuestion } from './dialogue.ts';
import { ALL_NAMES, lookUp, NO_EVIDENCE } from './evidence.ts';
import { machineKeys, type Viewpoint } from './machines.ts';
import { rowsOf } from './query.ts';
import { clarifying, targetOf, type Route } from './route-reply.ts';
import { hear, type Match, type Name } from './speech/match.ts';
import type { Slot } from './speech/slots.ts';
import { choicesAmong } from './wording.ts';

function unrouted(slot: Slot | undefined): Route {
  if (!slot) return { outcome: 'no_project_named', summary: 'The request names no project.', ...NO_EVIDENCE };
  const summary = `No project ${slot.machine === undefined ? '' : 'on that machine '}is called ${quoted(slot.spoken)}.`;
  return { outcome: 'not_in_graph', summary, unmatchedName: slot.spoken, ...NO_EVIDENCE, ...ALL_NAMES };
}

function routed(draft: Draft, utterance: string, { heard, isCertain, names }: Match, viewpoint: Viewpoint): Route {
  const ids = names.map(({ projectId }) => projectId);
  const { candidates, evidence } = lookUp(draft, ids, viewpoint, names);
  if (candidates.length > 1) {
    const options = candidates.map(({ project }) => project);
    const prompt = `Which one: ${choicesAmong(options)}?`;
    const lastMeant = lastMeantBy(draft, heard, candidates);
    supersedeQuestion(draft, viewpoint.here, utterance);
    openQuestion(draft, viewpoint.here, { text: utterance, heard, prompt, options });
    const question = { candidates: options, prompt, nextStep: clarifying(utterance), ...(lastMeant && { lastMeant }) };
    return { outcome: 'needs_clarification', summary: prompt, heard, ...question, ...evidence };
  }

  const target = candidates[0]!;
  const { id, title, label } = target.project;
  const found = { heard, ...targetOf(target), ...evidence };
  if (!isCertain) {
    const prompt = `Did you mean ${title}?`;
    const nextStep = { tool: 'confirm_route', arguments: { utterance, projectId: id } } as const;
    return { outcome: 'needs_confirmation', summary: prompt, prompt, nextStep, ...found };
  }
  supersedeQuestion(draft, viewpoint.here, utterance);
  recordRoute(draft, utterance, target.node);
  const outcome = names[0]!.kind === 'title' ? 'answered_with_path' : 'answered_from_memory';
  return { outcome, summary: `Routed to ${label}.`, ...found };
}

export function routeRequest(draft: Draft, utterance: string, viewpoint: Viewpoint): Route {
  const { match, unmatched } = hear(utterance, rowsOf<Name>(draft, ALL_NAMES), machineKeys(draft));
  return match ? routed(draft, utterance, match, viewpoint) : unrouted(unmatched);
}
