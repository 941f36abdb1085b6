// The lookups behind a route, and what its reply shows of them.
import type { State } from '../graph/store/state.ts';
import { fieldsOf, find, sources } from './entities.ts';
import type { Viewpoint } from './machines.ts';
import { compareProjects, PROJECT_COLUMNS, projectFrom, type Project, type ProjectRow } from './projects.ts';
import { rowsOf, type Query } from './query.ts';
import type { Name } from './speech/match.ts';
import { aliasPath, projectPath } from './wording.ts';

const EPISODES_SHOWN = 3;

export const ALL_NAMES: Query = {
  cypher:
    'MATCH (m:Machine)-[:OWNS]->(p:Project) RETURN p.id AS projectId, m.key AS machine, p.key AS key, p.title AS text, ' +
    "'title' AS kind " +
    'UNION ALL MATCH (a:Alias)<-[:LEARNED_ALIAS]-(p:Project)<-[:OWNS]-(m:Machine) ' +
    'RETURN p.id AS projectId, m.key AS machine, a.key AS key, a.text AS text, a.kind AS kind',
  params: {},
};

const PROJECTS_BY_ID =
  'UNWIND $projectIds AS projectId MATCH (m:Machine)-[:OWNS]->(p:Project {id: projectId}) ' +
  'OPTIONAL MATCH (p)-[:LEARNED_ALIAS]->(a:Alias) WHERE a.key IN $aliases ' +
  `RETURN ${PROJECT_COLUMNS}, m.reason AS reason, a.text AS alias`;

export interface Episode {
  projectId: string;
  text: string;
  ts: string;
}

export interface Evidence {
  cypher: string | null;
  params: Query['params'] | null;
  paths: string[];
  memory: Episode[];
}

export const NO_EVIDENCE: Evidence = { cypher: null, params: null, paths: [], memory: [] };

export interface Candidate {
  project: Project;
  node: number;
  /** Why its machine is not connected, if that was said. */
  reason: string | null;
}

function newestEpisodes(state: State, { project, node }: Candidate): Episode[] {
  const newest = sources(state, 'ABOUT', node).slice(-EPISODES_SHOWN).reverse();
  return newest.map((episode) => {
    const { text, ts } = fieldsOf<Episode>(state, episode);
    return { projectId: project.id, text, ts };
  });
}

/** Those of the projects that still exist, in the order in which they are offered. `names` are how they were found. */
export function lookUp(
  state: State,
  projectIds: string[],
  viewpoint: Viewpoint,
  names: readonly Name[] = [],
): { candidates: Candidate[]; evidence: Evidence } {
  const aliases = names.filter(({ kind }) => kind !== 'title').map(({ key }) => key);
  const query = { cypher: PROJECTS_BY_ID, params: { projectIds, aliases, ...viewpoint } };
  const rows = rowsOf<ProjectRow & { reason: string | null; alias: string | null }>(state, query).sort(compareProjects);
  const candidates = rows.map((row) => ({
    project: projectFrom(row),
    node: find(state, 'Project', row.id)!,
    reason: row.reason,
  }));
  const paths = rows.map((row) => (row.alias === null ? projectPath(row) : aliasPath(row, row.alias)));
  const memory = candidates.flatMap((candidate) => newestEpisodes(state, candidate));
  return { candidates, evidence: { ...query, paths, memory } };
}
