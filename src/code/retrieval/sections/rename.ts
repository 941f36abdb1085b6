/** A rename, or "every use of X": each occurrence in any kind of file and in any spelling. */
import { uniqueBy } from '../../../base/collections.ts';
import { counted } from '../../../base/counts.ts';
import { findSpellings, type Occurrence } from '../candidates/occurrences.ts';
import { lastNameOf, spellingTest } from '../candidates/spellings.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import type { Reading } from '../question/understand.ts';
import { listOccurrences } from './listing.ts';
import type { AnsweredShare } from './section.ts';

const MAX_CHUNKS_READ = 5000;
const ROLE_ORDER = ['product', 'config', 'generated', 'test', 'example', 'docs', 'vendored'];

/** The definitions, and the lines that the graph ties to them. */
function resolvedPlaces({ graph }: Reading, name: string, isWritten: (line: string) => boolean): Occurrence[] {
  const symbols = graph.definitionsOf(name).filter(({ kind }) => kind !== 'file' && kind !== 'message');
  const uses = symbols.flatMap((symbol) =>
    graph.edgesTo(symbol).filter(({ kind, inferred }) => kind !== 'contains' && !inferred),
  );
  const places = [...symbols, ...uses.map(({ from, line }) => ({ file: from.file, line }))];
  return places.flatMap(({ file, line }) =>
    isWritten(graph.lines(file)[line - 1] ?? '') ? { file: graph.file(file)!, line } : [],
  );
}

export function renameSection(builder: AnswerBuilder, reading: Reading): AnsweredShare {
  const { graph, question } = reading;
  if (question.renamed === undefined) return 'nothing';
  const name = lastNameOf(question.renamed);
  const written = findSpellings(graph, name, question, MAX_CHUNKS_READ);
  if (written.length === 0) return 'nothing';
  const keyOf = ({ file, line }: Occurrence): string => `${file.path}:${line}`;
  const isWritten = new Set(written.map(keyOf));
  const resolved = uniqueBy(resolvedPlaces(reading, question.renamed, spellingTest(name)), keyOf).filter((place) =>
    isWritten.has(keyOf(place)),
  );
  const isResolved = new Set(resolved.map(keyOf));
  // Where a name is common, the files that speak of its owner are the likelier ones.
  const owners = question.terms.filter(
    ({ word, position }) => position !== undefined && word !== name && /^\p{Lu}|s$/u.test(word),
  );
  const isNear = new Set(
    written.map(({ file }) => file).filter(({ path }) => owners.some(({ text }) => path.toLowerCase().includes(text))),
  );
  const orderOf = (place: Occurrence): number =>
    4 * ROLE_ORDER.indexOf(place.file.role) + (isResolved.has(keyOf(place)) ? 0 : isNear.has(place.file) ? 1 : 2);
  const files = new Set(written.map(({ file }) => file)).size;
  const summary = `${name} is written on ${counted(written.length, 'line')} in ${counted(files, 'file')}`;
  builder.note(
    'notices',
    `${summary}; ${resolved.length} of them resolve to it, and the rest match by spelling.`,
    builder.share(0.3),
  );
  listOccurrences(
    builder,
    uniqueBy([...resolved, ...written], keyOf).toSorted((a, b) => orderOf(a) - orderOf(b)),
  );
  return 'all';
}
