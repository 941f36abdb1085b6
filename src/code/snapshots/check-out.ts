import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { renameWithRetry } from '../../base/atomic-file.ts';
import { ClewError } from '../../base/errors.ts';
import { indexFolderFor } from '../files/index-folder.ts';
import { removeIndex } from '../store/remove-index.ts';
import { SnapshotStore } from './snapshot-store.ts';

/** What a snapshot holds was chosen when it was made. Without git, these would drop files that it tracked. */
const IGNORE_FILE = /(?:^|\/)\.(?:git|clew)ignore$/;
/** Asks for every folder, even one that is named like build output. */
const INCLUDE_EVERYTHING = '!*/\n';

export async function removeCheckout(folder: string): Promise<void> {
  await removeIndex(indexFolderFor(folder));
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

function layOut(store: SnapshotStore, version: number, folder: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '.clewignore'), INCLUDE_EVERYTHING);
  store.visitTexts(version, (path, text) => {
    if (IGNORE_FILE.test(path)) return;
    const file = resolve(folder, path);
    // An index folder can arrive with a repository, so its paths are not trusted.
    if (!file.startsWith(folder + sep)) throw new ClewError('STORAGE', `Snapshot ${version} is damaged at ${path}.`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  });
}

/** A folder with a snapshot's files, which is then a project like any other. */
export function checkOut(root: string, version: number): Promise<string> {
  return SnapshotStore.use(root, async (store) => {
    store.require(version);
    const folder = store.folderOf(version);
    if (existsSync(folder)) return folder;
    const unfinished = join(dirname(folder), 'unfinished');
    await removeCheckout(unfinished);
    layOut(store, version, unfinished);
    renameWithRetry(unfinished, folder);
    return folder;
  });
}
