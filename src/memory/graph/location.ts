import { join } from 'node:path';
import { ClewError } from '../../base/errors.ts';
import { serverNameOf } from '../team/address.ts';

const LONGEST_FOLDER_NAME = 240;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

export interface MemoryLocation {
  dataDir: string;
  tenant: string;
  graph: string;
  /** The team's server, if the memory is shared. It may hold a password, so it is never printed. */
  falkorUrl?: string;
}

function escaped(text: string): string {
  return Buffer.from(text).toString('hex').replace(/../g, '%$&');
}

/** Distinct names give distinct folders, also where case is ignored, and none leads out of the data folder. */
function folderName(name: string, what: string): string {
  const folder = WINDOWS_DEVICE.test(name) ? escaped(name) : name.replace(/[^a-z\d_-]+/g, escaped);
  if (folder !== '' && folder.length <= LONGEST_FOLDER_NAME) return folder;
  throw new ClewError('INVALID_ARGUMENT', `The ${what}'s name is empty or too long. Give one of 1 to 80 bytes.`);
}

export const USER_NOTES_FOLDER = 'user-notes';

/** A user's own notes belong to no graph, and never reach a team. */
export function userNotesFolderOf({ dataDir, tenant }: MemoryLocation): string {
  return join(dataDir, USER_NOTES_FOLDER, folderName(tenant, 'tenant'));
}

/** Where notes wait for the team's server. It lies apart from the replica, which may be deleted. */
export function unsentNotesFolderOf({ dataDir, tenant, graph, falkorUrl }: MemoryLocation): string | undefined {
  const server = falkorUrl && folderName(serverNameOf(falkorUrl), 'server');
  return server && join(dataDir, 'unsent-notes', server, folderName(tenant, 'tenant'), folderName(graph, 'graph'));
}

/** In team mode, the folder of the replica. */
export function folderOf({ dataDir, tenant, graph, falkorUrl }: MemoryLocation): string {
  const home = falkorUrl ? ['replicas', folderName(serverNameOf(falkorUrl), 'server')] : ['graphs'];
  return join(dataDir, ...home, folderName(tenant, 'tenant'), folderName(graph, 'graph'));
}
