import { basename } from 'node:path';
import { warn } from '../../base/checkpoint.ts';
import { lastRootOf, setLastRoot } from '../../code/files/last-root.ts';
import { followMove } from '../../memory/routing/follow-folder.ts';
import { hasProject, registerProject } from '../../memory/routing/registry.ts';
import { Tuning } from '../../tuning/tuning.ts';
import { identityOf } from '../checkout.ts';
import type { Context } from '../context.ts';
import { failureOf, ifStorable } from '../failure.ts';
import { writeRouting } from './access.ts';

/** Gives `root` the project of one of its former roots. Failing that, a new one if `mayAdd`. */
async function register(context: Context, root: string, formerRoots: string[], mayAdd: boolean): Promise<void> {
  const { machine } = context.settings;
  try {
    await writeRouting(context, (draft, viewpoint) => {
      if (hasProject(draft, machine, root)) return {};
      const from = formerRoots.find((former) => hasProject(draft, machine, former));
      if (from !== undefined) followMove(draft, machine, from, root, viewpoint);
      else if (mayAdd) registerProject(draft, { title: basename(root), workspaceRoot: root, machine }, viewpoint);
      return {};
    });
  } catch (error) {
    warn(`The project was not registered for routing. ${failureOf(error).message}`);
  }
}

/** Records a repository's checkout, and gives the folders of its project that are gone. */
async function formerRootsOf({ settings }: Context, root: string): Promise<string[]> {
  const identity = identityOf(root, { mayUseCache: false });
  if (identity.commit === undefined && identity.origin === undefined) return [];
  const tuning = new Tuning(settings, root, () => identity);
  await tuning.record();
  await tuning.reclaimScope();
  return tuning.formerRoots;
}

/** Lets requests be routed to a folder that was just indexed. The index is of use without that, so a failure only warns. */
export async function registerFolder(context: Context, root: string): Promise<void> {
  if (context.settings.readOnly) return;
  let formerRoots: string[] = [];
  await ifStorable(async () => (formerRoots = await formerRootsOf(context, root)));
  const lastRoot = lastRootOf(root);
  await register(context, root, formerRoots.includes(lastRoot) ? [lastRoot, ...formerRoots] : formerRoots, true);
  await ifStorable(() => setLastRoot(root));
}

/** For a folder whose index was last used at `lastRoot`, or doesn't say where. */
export async function followFolder(context: Context, root: string, lastRoot: string): Promise<void> {
  const hasMoved = (await formerRootsOf(context, root)).includes(lastRoot);
  if (!hasMoved) return;
  // No answer about the code waits for a team's server.
  if (context.settings.falkorUrl)
    warn(`This project was at ${lastRoot}. Run "clew init" to have requests routed here.`);
  else await register(context, root, [lastRoot], false);
}
