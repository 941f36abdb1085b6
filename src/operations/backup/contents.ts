import { posix } from 'node:path';
import { counted } from '../../base/counts.ts';
import { TUNING_FOLDER } from '../../tuning/locations.ts';
import { WAITING_SNAPSHOTS_FOLDER } from './places.ts';

/** A team's graph is kept as a data folder that can be pushed, so that no restore acts for the whole team unasked. */
export const TEAM_COPY_FOLDER = 'set-aside/team-backup';

/** What a backup holds, for its report. */
export interface Contents {
  graphs: number;
  tuning_files: number;
  projects_with_snapshots: number;
  has_team_graph: boolean;
}

export function contentsOf(paths: readonly string[]): Contents {
  const under = (folder: string): string[] => paths.filter((path) => path.startsWith(`${folder}/`));
  return {
    graphs: new Set(under('graphs').map(posix.dirname)).size,
    tuning_files: under(TUNING_FOLDER).length,
    projects_with_snapshots: under(WAITING_SNAPSHOTS_FOLDER).length,
    has_team_graph: under(TEAM_COPY_FOLDER).length > 0,
  };
}

export function describeContents({ graphs, tuning_files, projects_with_snapshots, has_team_graph }: Contents): string {
  const parts = [
    graphs > 0 && `${counted(graphs, 'graph')} with routing and notes`,
    has_team_graph && "a copy of the team's graph",
    tuning_files > 0 && `${counted(tuning_files, 'file')} of rules, synonyms, scopes and settings`,
    projects_with_snapshots > 0 && `the code snapshots of ${counted(projects_with_snapshots, 'project')}`,
  ];
  return parts.filter(Boolean).join('; ') || 'no graph, and nothing that was taught';
}
