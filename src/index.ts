import { loadMemoryOperations } from './library/memory-operations.ts';
import type { Methods } from './library/methods.ts';
import { openModule } from './library/open-module.ts';
import type { PROJECT_OPERATIONS } from './library/project-operations.ts';
import type { GRAPH_OPERATIONS } from './operations/graph/operations.ts';
import { locate, requireFolder } from './operations/location.ts';
import type { ROUTING_OPERATIONS } from './operations/routing/operations.ts';
import { resolveSettings, type Choices, type ProjectChoices } from './operations/settings.ts';

export { ClewError, type ErrorCode } from './base/errors.ts';

export type Project = Methods<typeof PROJECT_OPERATIONS>;
export type ProjectConfig = Pick<
  Choices,
  keyof ProjectChoices | 'dataDir' | 'tenant' | 'graph' | 'falkorUrl' | 'readOnly'
>;
export type Memory = Methods<[...typeof GRAPH_OPERATIONS, ...typeof ROUTING_OPERATIONS]>;
export type MemoryConfig = Omit<Choices, keyof ProjectChoices>;

/** The code in the folder `root`. The first call indexes it if need be, and every call sees the files as they are. */
export async function openProject(root: string, config: ProjectConfig = {}): Promise<Project> {
  const location = { folder: requireFolder(root), isRoot: true, mayIndex: true };
  const load = async (): Promise<typeof PROJECT_OPERATIONS> =>
    (await import('./library/project-operations.ts')).PROJECT_OPERATIONS;
  return (await openModule({ load }, location, resolveSettings(config, location.folder))) as Project;
}

/** A graph memory. What `config` leaves out comes from the environment, as it does for the command line. */
export async function openMemory(config: MemoryConfig = {}): Promise<Memory> {
  const settings = resolveSettings(config);
  return (await openModule({ load: loadMemoryOperations }, locate(undefined, settings), settings)) as Memory;
}
