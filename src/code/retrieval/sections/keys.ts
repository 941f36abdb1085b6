/** An exact key or identifier is answered by where it is written, before anything that only shares its words. */
import { uniqueBy } from '../../../base/collections.ts';
import { counted } from '../../../base/counts.ts';
import { partsOfWord } from '../../../base/terms.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { findOccurrences, findSpellings, inBestFiles, type Occurrence } from '../candidates/occurrences.ts';
import { lastNameOf } from '../candidates/spellings.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import type { Reading } from '../question/understand.ts';
import { addEnclosing, listOccurrences } from './listing.ts';
import type { AnsweredShare } from './section.ts';

const MAX_KEYS = 3;
/** In a sentence, a key with more places than this is left to the scorer. */
const MAX_PLACES = 24;
const MAX_CHUNKS_READ = 200;
const KEY_KINDS: ReadonlySet<string> = new Set([
  'setting',
  'message',
  'constant',
  'variable',
  'field',
  'column',
  'table',
]);

/** Whether it is found by its name in files that no compiler ties to it. */
export const isKey = ({ kind }: CodeSymbol): boolean => KEY_KINDS.has(kind);

function placesOf({ graph, question }: Reading, key: string): Occurrence[] {
  if (findOccurrences(graph, key, question, (line) => line.includes(key)).length === 0) return [];
  const isInProduct = ({ file }: Occurrence): boolean =>
    file.role === 'product' || file.role === 'config' || question.roles.includes(file.role);
  const all = findSpellings(graph, key, question, MAX_CHUNKS_READ);
  const places = all.some(isInProduct) ? all.filter(isInProduct) : inBestFiles(all);
  // A program reads `SHOP_PAGE_SIZE` or `shop.page-size` as `pageSize`.
  const tails = [lastNameOf(key), /^[A-Z\d_]+$/.test(key) ? key.replace(/^[^_]*_/, '') : key];
  const tail = tails.find((own) => own !== key && partsOfWord(own).length > 1);
  const byTail = tail ? findSpellings(graph, tail, question, MAX_CHUNKS_READ).filter(isInProduct) : [];
  return byTail.length > MAX_PLACES
    ? places
    : uniqueBy([...places, ...byTail], ({ file, line }) => `${file.id} ${line}`);
}

/** A key is often written once, where a constant or a field takes it, and then used through that. */
function usesOfHolders({ graph }: Reading, places: readonly Occurrence[]): Occurrence[] {
  const holders = places.flatMap(({ file, line }) =>
    graph.symbolsIn(file.path).filter((symbol) => symbol.line === line && isKey(symbol)),
  );
  const uses = holders
    .flatMap((holder) => graph.edgesTo(holder, ['references', 'reads']))
    .filter(({ from }) => from.role === 'product');
  return uses.length > MAX_PLACES ? [] : uses.map(({ from, line }) => ({ file: graph.file(from.file)!, line }));
}

export function keysSection(builder: AnswerBuilder, reading: Reading): AnsweredShare {
  const { graph, question, mentions } = reading;
  const isPath = (key: string): boolean => mentions.places.some(({ file }) => file.path.endsWith(key));
  const keys = question.keys.filter(
    (key) => !isPath(key) && !question.guesses.includes(key) && graph.definitionsOf(key).every(isKey),
  );
  const keyWords = new Set(keys.flatMap(partsOfWord));
  const otherWords = question.words.filter((word) => !keyWords.has(word.toLowerCase()));
  // Everyday compounds, such as "two-factor", are words and no keys.
  const wanted = keys.filter(
    (key) => otherWords.length === 0 || !/^[A-Za-z]+(?:[-.][A-Za-z]+)?$/.test(key) || /[a-z][A-Z]/.test(key),
  );
  if (question.isLong || wanted.length > MAX_KEYS) return 'nothing';
  const found = wanted
    .map((key) => placesOf(reading, key))
    .filter(({ length }) => otherWords.length === 0 || length <= MAX_PLACES);
  const places = found.flat();
  if (places.length === 0) return 'nothing';
  if (otherWords.length === 0 && mentions.definitions.length === 0) {
    builder.note(
      'notices',
      `No symbol is named ${wanted.join(' or ')}; it is written on ${counted(places.length, 'line')}.`,
      builder.share(0.2),
    );
  }
  const all = [...places, ...usesOfHolders(reading, places)];
  listOccurrences(builder, all);
  addEnclosing(builder, all);
  if (otherWords.length === 0) return places.length > MAX_PLACES ? 'all' : 'most';
  return 'some';
}
