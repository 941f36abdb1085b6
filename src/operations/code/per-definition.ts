import { groupBy } from '../../base/collections.ts';
import { type DeclaringPlaces, groupPlaces } from '../../code/lookup/places.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import { linesOfNotes, type Noted, type NotesOf } from '../notes/on-subjects.ts';
import { infoOf, spanOf, type SymbolInfo } from './symbol-info.ts';
import { andMore, indent } from './wording.ts';

const MAX_DEFINITIONS = 10;
const MAX_FILES_SHOWN = 10;

export interface DeclaredElsewhere {
  /** The other places that declare the same table, column or setting. */
  otherPlaces?: SymbolInfo[];
}

/** An ambiguous name is answered for each of its definitions. */
export interface PerDefinition<Answer> {
  definitions: (Answer & Noted & DeclaredElsewhere)[];
  omittedDefinitions: number;
}

export function perDefinition<Answer>(
  definitions: readonly CodeSymbol[],
  notesOf: NotesOf,
  answer: (definition: CodeSymbol, places: DeclaringPlaces) => Answer,
  subjectsOf = (definition: CodeSymbol): readonly CodeSymbol[] => [definition],
): PerDefinition<Answer> {
  const all = groupPlaces(definitions);
  const answered = all.slice(0, MAX_DEFINITIONS);
  const noted = notesOf(answered.map((places) => places.flatMap((place) => subjectsOf(place))));
  return {
    definitions: answered.map((places, at) => ({
      ...answer(places[0], places),
      ...(places.length > 1 && { otherPlaces: places.slice(1).map(infoOf) }),
      ...noted[at],
    })),
    omittedDefinitions: all.length - answered.length,
  };
}

function otherPlaceLines({ otherPlaces = [] }: DeclaredElsewhere): string[] {
  if (otherPlaces.length === 0) return [];
  const files = [...groupBy(otherPlaces, ({ file }) => file)].map(
    ([file, places]) =>
      `${file}:${places
        .toSorted((a, b) => a.line - b.line)
        .map(spanOf)
        .join(', ')}`,
  );
  const omitted = andMore(files.length - MAX_FILES_SHOWN, "the command's --json lists all");
  return ['Also declared in', ...indent([...files.slice(0, MAX_FILES_SHOWN), ...omitted])];
}

/** The notes follow each answer's first line, and its other places come last. */
export function renderPerDefinition<Answer extends { symbol: { name: string } }>(
  { definitions, omittedDefinitions }: PerDefinition<Answer>,
  linesOf: (answer: Answer) => string[],
): string {
  const sections = definitions.map((answer) =>
    linesOf(answer)
      .toSpliced(1, 0, ...linesOfNotes(answer, answer.symbol.name))
      .concat(otherPlaceLines(answer))
      .join('\n'),
  );
  return [...sections, ...andMore(omittedDefinitions, 'qualify the name, or give its file')].join('\n\n');
}
