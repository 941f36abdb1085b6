import { ClewError } from '../../base/errors.ts';
import { GRAPH_NAMES, type GraphName, type Memory } from '../graph/memory.ts';
import { historyOf } from '../graph/store/history.ts';
import { mergeSnapshot, type Merge } from '../routing/merge.ts';
import { canPush, pushHistory } from './push-history.ts';
import type { TeamMemory } from './team-memory.ts';

export interface Push {
  /** How many commits were copied. Null where the team has a history of its own. */
  commits: Record<GraphName, number | null>;
  /** What took the place of copying the commits of routing and notes. */
  merged?: Merge;
}

/** Copies a local memory to the team's. Nothing that the team has is changed, and the local one stays as it is. */
export function push(local: Memory, team: TeamMemory, mayMerge: boolean): Push {
  const used = GRAPH_NAMES.filter((name) => !local[name].inspect((each) => canPush(team[name].log, historyOf(each))));
  if (used[0] && !mayMerge) {
    const state = `${team[used[0]].log.graph.key} on ${team.server.name} has a history of its own, so nothing was copied`;
    throw new ClewError('CONFLICT', `${state}. Pass --merge to add this machine's routing data and notes to it.`);
  }
  const copy = (name: GraphName): number | null => {
    if (used.includes(name)) return null;
    const count = local[name].inspect((database) => pushHistory(team[name].log, historyOf(database)));
    team[name].catchUp();
    team[name].project();
    return count;
  };
  const commits = { graph: copy('graph'), routing: copy('routing') };
  if (commits.routing !== null) return { commits };
  return {
    commits,
    merged: local.routing.read((source) => team.routing.write((draft) => mergeSnapshot(draft, source)).result),
  };
}
