import type { Draft } from '../graph/store/draft.ts';
import { aliasAt, findAlias, objectionTo, setAlias } from './aliases.ts';
import { recordRoute } from './dialogue.ts';
import { link } from './entities.ts';
import { ALL_NAMES, lookUp, type Candidate } from './evidence.ts';
import { machineKeys, type Viewpoint } from './machines.ts';
import { rowsOf } from './query.ts';
import { targetOf, type Route } from './route-reply.ts';
import { hear, type Match, type Name } from './speech/match.ts';
import { compactKeyOf, keyOf } from './speech/words.ts';

interface Lesson {
  learned?: { text: string; projectId: string };
  learningRefused?: { text: string; reason: string };
}

export interface Confirmation extends Route, Lesson {
  confirmedTargetNotOffered?: true;
}

function learn(draft: Draft, heard: string, { project, node }: Candidate, utterance: number): Lesson {
  if (compactKeyOf(heard) === compactKeyOf(project.title)) return {};
  const text = keyOf(heard);
  const reason = objectionTo(draft, text, node);
  if (reason) return { learningRefused: { text, reason } };
  const known = findAlias(draft, text);
  if (known !== undefined && aliasAt(draft, known).kind === 'confirmed') return {};
  link(draft, utterance, 'TAUGHT', setAlias(draft, node, text, 'confirmed'));
  return { learned: { text, projectId: project.id } };
}

function refusal(draft: Draft, match: Match | undefined, viewpoint: Viewpoint): Confirmation {
  const offered = match?.names.map(({ projectId }) => projectId) ?? [];
  const { candidates, evidence } = lookUp(draft, offered, viewpoint, match?.names);
  return {
    outcome: 'needs_clarification',
    summary: 'That project is not one that the request leads to, so nothing was learned. Route the request again.',
    confirmedTargetNotOffered: true,
    ...(match && { heard: match.heard }),
    candidates: candidates.map(({ project }) => project),
    ...evidence,
  };
}

/** It matches afresh, so it needs nothing of the process that asked. */
export function confirmRoute(draft: Draft, utterance: string, projectId: string, viewpoint: Viewpoint): Confirmation {
  const names = rowsOf<Name>(draft, ALL_NAMES);
  const machines = machineKeys(draft);
  const isConfirmed = (name: Name): boolean => name.projectId === projectId;
  const usual = hear(utterance, names, machines).match;
  // Since the user was asked, somebody else may have taught these words for another project.
  const titles = names.filter(({ kind }) => kind === 'title');
  const match = usual?.names.some(isConfirmed) ? usual : hear(utterance, titles, machines).match;
  if (!match?.names.some(isConfirmed)) return refusal(draft, usual, viewpoint);

  const { candidates, evidence } = lookUp(draft, [projectId], viewpoint, match.names.filter(isConfirmed));
  const target = candidates[0]!;
  const { heard } = match.names.find(isConfirmed)!;
  const lesson = learn(draft, heard, target, recordRoute(draft, utterance, target.node));
  const summary = `Routed to ${target.project.label}.`;
  return { outcome: 'answered_with_path', summary, heard, ...targetOf(target), ...lesson, ...evidence };
}
