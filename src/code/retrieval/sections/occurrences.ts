/** Error messages and other text that the code holds as it is. */
import { uniqueBy } from '../../../base/collections.ts';
import { isCommentLine } from '../../store/chunks.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { spotOf } from '../answer.ts';
import type { Draft } from '../pack/draft.ts';
import { noteDependents, spotList } from '../pack/footer.ts';
import { findOccurrences, inBestFiles, type Occurrence, occurrencesOfName } from '../candidates/occurrences.ts';
import { isCallable, packStops } from '../pack/symbols.ts';
import type { Question } from '../question/question.ts';

export interface Message {
  /** Where it is written and, if that is a constant, where the constant is used. */
  occurrences: Occurrence[];
  /** Whether the question is little more than the message. */
  isWholeQuestion: boolean;
}

/** A phrase in more places than this is a turn of speech, and no message. */
const MAX_PLACES = 12;
const MAX_OTHER_WORDS = 3;
const MAX_LISTED = 8;
const LIKE_AN_ERROR = /^\W*(?:[\w.]*(?:Error|Exception)|error|panic|fatal|warning)\b[^\n]{0,40}?:|^Traceback/im;
const NAMES_A_CONSTANT = /^\s*(?:[a-z]+\s+)*([A-Za-z_]\w{5,})\s*(?::[^=]*)?[:=]/;

function isInString(line: string, phrase: string): boolean {
  const at = line.toLowerCase().indexOf(phrase.toLowerCase());
  return at > 0 && /["'`]/.test(line.slice(0, at)) && !isCommentLine(line);
}

/** A message that is kept in a constant is raised where that is used. */
function usesOfHolder(graph: CodeGraph, { file, line }: Occurrence, question: Question): Occurrence[] {
  const owner = graph.symbolAt(file.path, line);
  if (!owner || isCallable(owner)) return [];
  const above = graph
    .lines(file.path)
    .slice(Math.max(0, line - 3), line)
    .toReversed();
  const name = above.map((text) => NAMES_A_CONSTANT.exec(text)?.[1]).find(Boolean);
  const uses = name ? occurrencesOfName(graph, name, question) : [];
  const inFunctions = uses.filter(
    (use) => use.file.role === file.role && isCallable(graph.symbolAt(use.file.path, use.line) ?? owner),
  );
  return inFunctions.length <= MAX_PLACES ? inFunctions : [];
}

export function findMessage(graph: CodeGraph, question: Question): Message | undefined {
  const found = question.phrases
    .map(({ text, isQuoted }) => {
      const test = (line: string): boolean => (isQuoted ? line.includes(text) : isInString(line, text));
      return { text, isQuoted, places: inBestFiles(findOccurrences(graph, text, question, test)) };
    })
    .filter(({ places }) => places.length > 0 && places.length <= MAX_PLACES)
    .filter(({ places, isQuoted }) => isQuoted || places[0]!.file.role === 'product');
  if (found.length === 0) return undefined;

  // Messages are wrapped from the inside out, so the last part is the cause.
  const places = found.toReversed().flatMap((phrase) => phrase.places);
  const all = [...places, ...places.flatMap((place) => usesOfHolder(graph, place, question))];
  const otherWords = question.words.filter((word) => !found.some(({ text }) => text.includes(word)));
  const isWholeQuestion =
    LIKE_AN_ERROR.test(question.text) || (otherWords.length <= MAX_OTHER_WORDS && !question.asksHow);
  return { occurrences: uniqueBy(all, ({ file, line }) => `${file.path}:${line}`), isWholeQuestion };
}

/** Shows each line, then as much around it as `limit` allows. */
export function packOccurrences(draft: Draft, occurrences: readonly Occurrence[], limit: number): void {
  const { graph, selection } = draft;
  const floor = selection.room - limit;
  const stops = occurrences.flatMap(({ file, line }) => {
    const symbol = selection.add(file.path, [line], selection.room - floor)
      ? graph.symbolAt(file.path, line)
      : undefined;
    return symbol ? [{ symbol, line }] : [];
  });
  packStops(draft, stops, selection.room - floor);
}

/** Answers with lines of text alone: a message, or a name that is no symbol. */
export function answerOccurrences(draft: Draft, occurrences: readonly Occurrence[]): void {
  const { graph, selection } = draft;
  packOccurrences(draft, occurrences, Math.min(selection.room, draft.share(occurrences.length > 3 ? 0.7 : 0.3)));
  const spots = occurrences
    .filter(({ file, line }) => !selection.has(file.path, line))
    .map(({ file, line }) => {
      const symbol = graph.symbolAt(file.path, line);
      return symbol ? spotOf(symbol, line) : { name: '(text)', file: file.path, line };
    });
  if (spots.length > 0) draft.noteList('related', MAX_LISTED, (count) => spotList('Not shown', spots, count));
  const raiser = occurrences
    .map(({ file, line }) => graph.symbolAt(file.path, line))
    .find((symbol) => symbol && isCallable(symbol));
  if (raiser && occurrences.length <= 3) noteDependents(draft, raiser, 3, draft.share(0.06));
}
