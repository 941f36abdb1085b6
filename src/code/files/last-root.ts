// An index moves with its project's folder, and so can tell that it did.
import { join } from 'node:path';
import { writeFileAtomically } from '../../base/atomic-file.ts';
import { readSettings } from './git-layout.ts';
import { indexFolderFor } from './index-folder.ts';

const fileOf = (root: string): string => join(indexFolderFor(root), 'root.txt');

/** Where the project was when its index was last used, or '' if that wasn't noted. */
export function lastRootOf(root: string): string {
  return readSettings(fileOf(root));
}

export function setLastRoot(root: string): void {
  writeFileAtomically(fileOf(root), root);
}
