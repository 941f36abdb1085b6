import type { CodeSymbol } from '../../code/store/graph-types.ts';
import { linesOfNotes, type Noted, type NotesOf } from '../notes/on-subjects.ts';
import { andMore } from './wording.ts';

const MAX_DEFINITIONS = 10;

/** An ambiguous name is answered for each of its definitions. */
export interface PerDefinition<Answer> {
  definitions: (Answer & Noted)[];
  omittedDefinitions: number;
}

export function perDefinition<Answer>(
  definitions: readonly CodeSymbol[],
  notesOf: NotesOf,
  answer: (definition: CodeSymbol) => Answer,
  subjectsOf = (definition: CodeSymbol): readonly CodeSymbol[] => [definition],
): PerDefinition<Answer> {
  const answered = definitions.slice(0, MAX_DEFINITIONS);
  const noted = notesOf(answered.map(subjectsOf));
  return {
    definitions: answered.map((definition, at) => ({ ...answer(definition), ...noted[at] })),
    omittedDefinitions: Math.max(0, definitions.length - MAX_DEFINITIONS),
  };
}

/** The notes follow each answer's first line. */
export function renderPerDefinition<Answer extends { symbol: { name: string } }>(
  { definitions, omittedDefinitions }: PerDefinition<Answer>,
  linesOf: (answer: Answer) => string[],
): string {
  const sections = definitions.map((answer) =>
    linesOf(answer)
      .toSpliced(1, 0, ...linesOfNotes(answer, answer.symbol.name))
      .join('\n'),
  );
  return [...sections, ...andMore(omittedDefinitions, 'qualify the name, or give its file')].join('\n\n');
}
