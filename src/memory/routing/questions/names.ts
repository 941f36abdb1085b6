import { preferring, uniqueBy } from '../../../base/collections.ts';
import { counted } from '../../../base/counts.ts';
import { quoted } from '../../../base/shorten.ts';
import type { Viewpoint } from '../machines.ts';
import { compareProjects, projectFrom, type Project, type ProjectRow } from '../projects.ts';
import type { Name } from '../speech/match.ts';
import { compactKeyOf } from '../speech/words.ts';
import { aliasPath, choicesAmong, nodeText, projectPath } from '../wording.ts';
import { HISTORY, NAME_OWNERS } from './queries.ts';
import type { Finding, RoutingQuestion } from './question.ts';

const KIND_NAMES = { title: 'the title', confirmed: 'a confirmed alias', hint: 'an unconfirmed hint' };

export interface NamedFinding<Row> extends Finding<Row> {
  /** The projects that share an ambiguous name. */
  candidates?: Project[];
}

/** The finding for a name that is not exactly one project's. */
function unsettled(name: string, found: readonly ProjectRow[]): NamedFinding<never> | undefined {
  const candidates = uniqueBy(found, ({ id }) => id)
    .toSorted(compareProjects)
    .map(projectFrom);
  if (candidates.length === 1) return undefined;
  const lists = { rows: [], paths: candidates.map(projectPath) };
  if (!candidates[0]) return { outcome: 'unknown_name', summary: `No project is called ${quoted(name)}.`, ...lists };
  return {
    outcome: 'ambiguous_name',
    summary: `${quoted(name)} may be ${choicesAmong(candidates)}.`,
    candidates,
    ...lists,
  };
}

export type History = NamedFinding<{ text: string; ts: string }>;
export type ProjectEpisodes = ProjectRow & { isTitle: boolean; newestTexts: string[]; newestTimes: string[] };

function historyOf(project: ProjectEpisodes): History {
  const { label } = projectFrom(project);
  const rows = project.newestTexts.map((text, at) => ({ text, ts: project.newestTimes[at]! }));
  if (rows.length === 0) return { outcome: 'not_in_graph', summary: `${label} has no history yet.`, rows, paths: [] };
  return {
    outcome: 'answered_from_memory',
    summary: `${counted(rows.length, 'recent request')} for ${label}.`,
    rows,
    paths: rows.map(({ text }) => `${projectPath(project)}<-[:ABOUT]-${nodeText('Episode', 'text', text)}`),
  };
}

export function projectHistory(
  { project, machine = '', limit }: { project: string; machine?: string; limit: number },
  viewpoint: Viewpoint,
): RoutingQuestion<ProjectEpisodes, History> {
  const params = { name: compactKeyOf(project), id: project, machine: compactKeyOf(machine), limit, ...viewpoint };
  return {
    query: { cypher: HISTORY, params },
    interpret(found) {
      const named = preferring(found, ({ isTitle }) => isTitle);
      return unsettled(project, named) ?? historyOf(named[0]!);
    },
  };
}

interface Origin {
  kind: Name['kind'];
  taughtText: string | null;
  taughtAt: string | null;
}

export type NameOwner = ProjectRow & Origin & { alias: string | null };
export type Provenance = NamedFinding<{ projectId: string; project: string; machine: string } & Origin>;

function pathOf(owner: NameOwner): string {
  if (owner.alias === null) return projectPath(owner);
  const lesson = owner.taughtText === null ? '' : `<-[:TAUGHT]-${nodeText('Utterance', 'text', owner.taughtText)}`;
  return aliasPath(owner, owner.alias) + lesson;
}

function provenanceOf(text: string, owners: readonly NameOwner[]): Provenance {
  const rows = owners.map(({ id, title, machine, kind, taughtText, taughtAt }) => ({
    projectId: id,
    project: title,
    machine,
    kind,
    taughtText,
    taughtAt,
  }));
  const lists = { rows, paths: owners.map(pathOf) };
  const doubt = unsettled(text, owners);
  if (doubt) return { ...doubt, ...lists };
  const owner = owners[0]!;
  return {
    outcome: owner.kind === 'confirmed' ? 'answered_from_memory' : 'answered_with_path',
    summary: `${quoted(text)} is ${KIND_NAMES[owner.kind]} of ${projectFrom(owner).label}.`,
    ...lists,
  };
}

export function whyHeard(text: string, viewpoint: Viewpoint): RoutingQuestion<NameOwner, Provenance> {
  return {
    query: { cypher: NAME_OWNERS, params: { name: compactKeyOf(text), ...viewpoint } },
    interpret: (owners) => provenanceOf(text, owners.toSorted(compareProjects)),
  };
}
