import { type SaidMessage, messagesSaying } from '../candidates/message-texts.ts';
import type { Occurrence } from '../candidates/occurrences.ts';
import type { Draft } from '../pack/draft.ts';
import type { Message } from './occurrences.ts';

const MAX_USES = 8;
const QUOTED = /["“«„「]([^"”»“」\n]{2,})["”»“」]/g;
/** A shorter text that is not quoted is as likely a topic as a message. */
const MIN_UNQUOTED_WORDS = 4;

function isSentence(text: string): boolean {
  return text.trim().split(/\s+/).length >= MIN_UNQUOTED_WORDS || /[^\P{L}\p{ASCII}]/u.test(text);
}

function occurrencesOf({ graph }: Draft, { message }: SaidMessage): Occurrence[] {
  const uses = graph.edgesTo(message, ['references']).filter(({ from }) => from.role !== 'test');
  return [message, ...uses.slice(0, MAX_USES).map(({ from, line }) => ({ file: from.file, line }))].map(
    ({ file, line }) => ({ file: graph.file(file)!, line }),
  );
}

/** A text of the translation files leads to its key, and to the code that uses the key. */
export function findTranslated(draft: Draft, text: string): Message | undefined {
  const quotes = [...text.matchAll(QUOTED)].map(([, quote]) => quote!);
  const asked = quotes.length > 0 ? quotes.slice(0, 2) : [text].filter(isSentence);
  const said = asked.flatMap((part) => messagesSaying(draft.graph, part));
  for (const { message, path, line } of said) {
    if (path !== message.file) draft.note('notices', `${path}:${line} translates the message ${message.name}.`);
  }
  if (said.length === 0) return undefined;
  const isWholeQuestion = quotes.length === 0 || text.replace(QUOTED, '').trim().split(/\s+/).length <= 3;
  return { occurrences: said.flatMap((one) => occurrencesOf(draft, one)), isWholeQuestion };
}
