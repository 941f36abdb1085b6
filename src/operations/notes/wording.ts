/** The terms by which notes and questions are compared. */
import { baseFormOf, STOP_WORDS } from '../../code/retrieval/question/english.ts';
import { termsOfText } from '../../memory/graph/store/text-terms.ts';
import type { StoredNote } from '../../memory/notes/note.ts';

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** The words of a text without the small ones. */
export function tellingWords(text: string): string[] {
  return (text.match(WORD) ?? []).filter((word) => !STOP_WORDS.has(word.toLowerCase()));
}

export function termsOf(text: string): string[] {
  return termsOfText(
    tellingWords(text)
      .map((word) => baseFormOf(word.toLowerCase()) ?? word)
      .join(' '),
  );
}

/** A note need not repeat the name of what it is about. */
export function wordingOf({ text, topic = '', symbol, files }: StoredNote): string {
  const name = files.at(-1)?.replace(/^.*\/|\.\w+$/g, '') ?? '';
  return `${topic} ${symbol ?? name} ${text}`;
}
