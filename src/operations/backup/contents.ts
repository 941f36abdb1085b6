import { posix } from 'node:path';
import { counted } from '../../base/counts.ts';
import { USER_NOTES_FOLDER } from '../../memory/graph/location.ts';
import { TUNING_FOLDER } from '../../tuning/locations.ts';
import { WAITING_SNAPSHOTS_FOLDER } from './places.ts';

/** A team's graph is kept as a data folder that can be pushed, so that no restore acts for the whole team unasked. */
export const TEAM_COPY_FOLDER = 'set-aside/team-backup';

/** It lies right in its tenant's folder. Those that were replaced lie deeper. */
const USER_NOTE = /^[^/]+\/[^/]+\/[^/]+\.md$/;

/** What a backup holds, for its report. */
export interface Contents {
  graphs: number;
  user_notes: number;
  tuning_files: number;
  projects_with_snapshots: number;
  has_team_graph: boolean;
}

export function contentsOf(paths: readonly string[]): Contents {
  const under = (folder: string): string[] => paths.filter((path) => path.startsWith(`${folder}/`));
  return {
    graphs: new Set(under('graphs').map(posix.dirname)).size,
    user_notes: under(USER_NOTES_FOLDER).filter((path) => USER_NOTE.test(path)).length,
    tuning_files: under(TUNING_FOLDER).length,
    projects_with_snapshots: under(WAITING_SNAPSHOTS_FOLDER).length,
    has_team_graph: under(TEAM_COPY_FOLDER).length > 0,
  };
}

export function describeContents(contents: Contents): string {
  const { graphs, user_notes, tuning_files, projects_with_snapshots, has_team_graph } = contents;
  const parts = [
    graphs > 0 && `${counted(graphs, 'graph')} with routing and notes`,
    has_team_graph && "a copy of the team's graph",
    user_notes > 0 && `${counted(user_notes, 'note')} of the scope user`,
    tuning_files > 0 && `${counted(tuning_files, 'file')} of rules, synonyms, scopes and settings`,
    projects_with_snapshots > 0 && `the code snapshots of ${counted(projects_with_snapshots, 'project')}`,
  ];
  return parts.filter(Boolean).join('; ') || 'no graph, and nothing that was taught';
}
