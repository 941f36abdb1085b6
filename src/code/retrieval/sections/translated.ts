import { type SaidMessage, messagesSaying } from '../candidates/message-texts.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { packStops, type Stop } from '../pack/symbols.ts';
import type { Reading } from '../question/understand.ts';
import type { AnsweredShare } from './section.ts';

const MAX_USES = 8;
const QUOTED = /["“«„「]([^"”»“」\n]{2,})["”»“」]/g;
/** A shorter text that is not quoted is as likely a topic as a message. */
const MIN_UNQUOTED_WORDS = 4;

function isSentence(text: string): boolean {
  return text.trim().split(/\s+/).length >= MIN_UNQUOTED_WORDS || /[^\P{L}\p{ASCII}]/u.test(text);
}

function usesOf({ graph }: AnswerBuilder, { message }: SaidMessage): Stop[] {
  const uses = graph.edgesTo(message, ['references']).filter(({ from }) => from.role !== 'test');
  return uses.slice(0, MAX_USES).map(({ from, line }) => ({ symbol: from, line }));
}

/** A text of the translation files leads to its key, and to the code that uses the key. */
export function translatedSection(builder: AnswerBuilder, { graph, question, steering }: Reading): AnsweredShare {
  const [text, { isLong }] = [steering.guidance.asTyped ?? question.text, question];
  const quotes = [...text.matchAll(QUOTED)].map(([, quote]) => quote!);
  const asked = quotes.length > 0 ? quotes.slice(0, 2) : [text.trim()].filter(isSentence);
  const said = isLong ? [] : asked.flatMap((part) => messagesSaying(graph, part));
  if (said.length === 0) return 'nothing';
  for (const { message, path, line } of said) {
    if (path !== message.file) builder.note('notices', `${path}:${line} translates the message ${message.name}.`);
    builder.selection.add(message.file, [message.line]);
  }
  const uses = said.flatMap((one) => usesOf(builder, one));
  packStops(builder, uses, builder.selection.room);
  const isWholeQuestion = quotes.length === 0 || text.replace(QUOTED, '').trim().split(/\s+/).length <= 3;
  return uses.length > 0 && isWholeQuestion ? 'most' : 'some';
}
