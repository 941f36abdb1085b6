import { counted } from '../../base/counts.ts';
import { answerOccurrences } from './sections/occurrences.ts';
import { answerNames } from './sections/names.ts';
import { answerPlaces } from './sections/places.ts';
import { answerSearch } from './answer-search.ts';
import { answerTests } from './sections/tests.ts';
import { isTest } from './dependents.ts';
import type { Draft } from './pack/draft.ts';
import type { Mentions } from './question/mentions.ts';
import { inBestFiles, occurrencesOfName } from './candidates/occurrences.ts';
import type { Question } from './question/question.ts';

const MAX_TEXT_NAMES = 3;

/** A name that is no symbol, such as a key of an object or a library's function, is answered by where it is written. */
export function answerMentionedText(draft: Draft, question: Question): boolean {
  const names = question.names.slice(0, MAX_TEXT_NAMES);
  const occurrences = names.flatMap((name) => inBestFiles(occurrencesOfName(draft.graph, name, question)));
  if (occurrences.length === 0) return false;
  draft.note(
    'notices',
    `No symbol is named ${names.join(' or ')}; it is written on ${counted(occurrences.length, 'line')}.`,
    draft.share(0.2),
  );
  answerOccurrences(draft, occurrences);
  return true;
}

/** A question of no special kind is answered by what it names, if that is all it holds, and else by ranking. */
export function answerMentions(draft: Draft, question: Question, mentions: Mentions): boolean {
  const { places, definitions, isComplete } = mentions;
  const lines = places.filter(({ line }) => line !== undefined);
  if (question.roles.includes('test') && definitions.length > 0 && !isTest(definitions[0]![0]!)) {
    answerTests(
      draft,
      definitions.flatMap((symbols) => symbols.slice(0, 4)),
    );
    return true;
  }
  if (!isComplete) {
    if (
      question.isList &&
      definitions.length === 0 &&
      question.words.length === 0 &&
      answerMentionedText(draft, question)
    )
      return true;
    // A stack trace: its frames, then whatever its message leads to.
    if (lines.length > 0) answerPlaces(draft, lines, Math.min(draft.selection.room, draft.share(0.6)));
    return answerSearch(draft, question, { ...mentions, places: lines.length > 0 ? [] : places }) || lines.length > 0;
  }
  const shown = places.filter(
    (place) => place.line !== undefined || !definitions.flat().some(({ file }) => file === place.file.path),
  );
  answerPlaces(draft, shown, definitions.length > 0 ? draft.share(0.5) : draft.selection.room);
  if (definitions.length > 0) answerNames(draft, definitions, question.asksHow);
  return true;
}
