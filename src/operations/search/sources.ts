import { Cancelled, warn } from '../../base/checkpoint.ts';
import { hasIndexFolder } from '../../code/files/index-folder.ts';
import { statOf } from '../../code/files/reach.ts';
import { type Scope, scopeAt } from '../../tuning/scopes.ts';
import type { Tuning } from '../../tuning/tuning.ts';
import type { Context } from '../context.ts';
import { failureOf } from '../failure.ts';
import type { QueriedProject } from './tuned-query.ts';

/** Why a linked project is skipped, if it is. A search never starts an index. */
export function whyUnreachable({ project_id, root }: Scope): string | undefined {
  const skipped = `The linked project "${project_id}" is skipped`;
  if (!statOf(root)?.isDirectory()) return `${skipped}: ${root} is not a folder.`;
  return hasIndexFolder(root) ? undefined : `${skipped}: ${root} has no index. Run "clew init" there.`;
}

function linkedSource({ resources }: Context, { project_id, root }: Scope): QueriedProject {
  return {
    id: project_id,
    async read(work) {
      try {
        return await (await resources.project(root)).read(work);
      } catch (error) {
        if (error instanceof Cancelled) throw error;
        warn(`The linked project "${project_id}" is skipped: ${failureOf(error).message}`);
        return undefined;
      }
    },
  };
}

/** The current project and those that it is linked to; or, at a snapshot, that alone. */
export async function sourcesOf(context: Context, tuning: Tuning, snapshot?: number): Promise<QueriedProject[]> {
  const id = scopeAt(tuning.scopes.content, tuning.root).project_id;
  if (snapshot !== undefined) {
    const folder = await (await import('../../code/snapshots/check-out.ts')).checkOut(tuning.root, snapshot);
    return [{ id, read: async (work) => (await context.resources.project(folder)).read(work, { changedPaths: [] }) }];
  }
  const linked = tuning.links.map(({ scope }) => scope).filter((scope) => !whyUnreachable(scope));
  return [{ id, read: (work) => context.read(work) }, ...linked.map((scope) => linkedSource(context, scope))];
}
