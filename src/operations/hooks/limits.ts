import { databaseFolderOf } from '../../code/files/database-folder.ts';
import { indexFolderFor } from '../../code/files/index-folder.ts';
import { readPointer } from '../../code/store/pointer.ts';

/** Under 300 tokens. Counting bytes allows for scripts in which a character is about a token. */
const MAX_BYTES = 1000;

/** The text that `write` gives for the most characters of room at which it fits a hook's reply. */
export function withinReply(write: (room: number) => string): string {
  for (let room = MAX_BYTES; room > 0; room -= MAX_BYTES / 20) {
    const text = write(room);
    if (Buffer.byteLength(text) <= MAX_BYTES) return text;
  }
  return '';
}

/** An agent waits for its hooks, so building a whole index is left to the server and the other commands. */
export function hasBuiltIndex(root: string): boolean {
  const pointer = readPointer(databaseFolderOf(indexFolderFor(root)));
  return typeof pointer === 'object' && pointer.indexer === CLEW_INDEXER_HASH;
}
