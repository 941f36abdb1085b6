import { existsSync } from 'node:fs';
import { lastRootOf, setLastRoot } from '../code/files/last-root.ts';
import { folderOf } from '../memory/graph/location.ts';
import type { Context } from './context.ts';
import { ifStorable } from './failure.ts';

/** Has routing follow a project that moved. Every answer passes through here, and nearly all for one small read. */
export async function noticeMove(context: Context, root: string): Promise<void> {
  const { settings } = context;
  const lastRoot = lastRootOf(root);
  // Without a memory nothing was registered, and what is taught records its project by itself.
  if (lastRoot === root || settings.readOnly || !existsSync(folderOf(settings))) return;
  await ifStorable(async () => {
    await (await import('./routing/register-folder.ts')).followFolder(context, root, lastRoot);
    setLastRoot(root);
  });
}
