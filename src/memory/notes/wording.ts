// The terms by which notes and questions are compared.
import type { StoredNote } from './note.ts';

/** What is known of words. It is the code ranker's knowledge, so it is handed in. */
export interface Vocabulary {
  /** The terms of a text, without those of its small words. */
  termsOf(text: string): string[];
  /** Whether a term says little of any subject. */
  isWeak(term: string): boolean;
  isChineseFunctionWord(word: string): boolean;
  shortFormsOf(term: string): string[];
  nearWordsOf(term: string): string[];
}

/** A note need not repeat the name of what it is about. */
export function wordingOf({ text, topic = '', symbol, files }: StoredNote): string {
  const name = files.at(-1)?.replace(/^.*\/|\.\w+$/g, '') ?? '';
  return `${topic} ${symbol ?? name} ${text}`;
}
