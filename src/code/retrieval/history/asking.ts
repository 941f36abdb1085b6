/** Whether a query is about history. Every query is put to this, so it loads nothing that runs git. */
import { cuesIn } from '../question/cues.ts';

/** A bug report names commits as versions, and is not about them. */
const MAX_LENGTH_WITH_HASH = 300;
/** A hash may end a link. A part of a UUID, a colour or a file's name is none. */
const HASH = /(?:https?:\/\/\S*\/)?(?<![\w#.-])([\da-f]{7,64})(?![\w-]|\.\w)/gi;

export interface HexWord {
  digits: string;
  /** The query without it. */
  rest: string;
}

export function hexWordsIn(query: string): HexWord[] {
  if (query.length > MAX_LENGTH_WITH_HASH) return [];
  return [...query.matchAll(HASH)].map(({ 0: written, 1: digits, index }) => ({
    digits: digits!.toLowerCase(),
    rest: query.slice(0, index) + query.slice(index + written.length),
  }));
}

export function mayAskHistory(query: string): boolean {
  return cuesIn(query).asksWhy || hexWordsIn(query).length > 0;
}
