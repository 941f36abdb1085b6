/** `/regex/`: every matching line, under its enclosing symbol. */
import { checkpoint } from '../../../base/checkpoint.ts';
import { groupBy, uniqueBy } from '../../../base/collections.ts';
import { counted } from '../../../base/counts.ts';
import { ClewError, messageOf } from '../../../base/errors.ts';
import { searchTexts } from '../../../base/regex-search.ts';
import type { Occurrence } from '../candidates/occurrences.ts';
import { roleWeight } from '../candidates/weights.ts';
import { stepsOf } from '../connect/trace-flow.ts';
import { FLOW_KINDS, type Edge } from '../../store/graph-types.ts';
import { isInFolder } from '../folders.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import type { Reading } from '../question/understand.ts';
import { addEnclosing, listOccurrences } from './listing.ts';
import type { AnsweredShare } from './section.ts';

/** A pattern can backtrack without end. */
const MAX_SECONDS = 10;
/** Each search that can be interrupted costs a thread, so small files share one. */
const BATCH_BYTES = 500_000;
const MAX_JOINED_SYMBOLS = 12;

function compile({ source, flags }: { source: string; flags: string }): RegExp {
  const isCaseless = flags.includes('i') || source.startsWith('(?i)');
  try {
    return new RegExp(source.replace(/^\(\?i\)/, ''), `${isCaseless ? 'i' : ''}${/\\p\{/.test(source) ? 'u' : ''}`);
  } catch (error) {
    throw new ClewError('INVALID_ARGUMENT', `${messageOf(error)}.`);
  }
}

function inBatches<File extends { bytes: number }>(files: readonly File[]): File[][] {
  let bytes = 0;
  return [...groupBy(files, (file) => Math.floor((bytes += file.bytes + 100) / BATCH_BYTES)).values()];
}

function findMatches({ graph, question, steering }: Reading, pattern: RegExp): Occurrence[] {
  const files = graph.files().filter(({ path, skipped }) => !skipped && isInFolder(path, question.folder));
  const deadline = performance.now() + 1000 * MAX_SECONDS;
  const check = (): void => {
    checkpoint();
    if (performance.now() < deadline) return;
    const message = `The pattern took over ${MAX_SECONDS} seconds. Simplify it, or add in:FOLDER.`;
    throw new ClewError('INVALID_ARGUMENT', message);
  };
  const found: Occurrence[] = [];
  for (const batch of inBatches(files.toSorted((a, b) => roleWeight(b.role, []) - roleWeight(a.role, [])))) {
    check();
    const lines = batch.map(({ path }) => graph.lines(path));
    const matches = searchTexts(pattern, ([] as string[]).concat(...lines), check);
    let at = 0;
    batch.forEach((file, i) => {
      for (let line = 1; line <= lines[i]!.length; line++) {
        if (matches[at++] && !steering.hides(file.path, line)) found.push({ file, line });
      }
    });
  }
  return found;
}

/** The longest chain of direct hops among the symbols around the matches. */
function chainAmong({ graph }: Reading, matches: readonly Occurrence[]): Edge[] {
  const around = matches
    .slice(0, 4 * MAX_JOINED_SYMBOLS)
    .flatMap(({ file, line }) => (file.role === 'product' && graph.symbolAt(file.path, line)) || []);
  const symbols = uniqueBy(around, ({ id }) => id).filter(({ kind }) => kind !== 'file');
  if (symbols.length > MAX_JOINED_SYMBOLS) return [];
  const edges = symbols
    .flatMap((from) => uniqueBy(graph.edgesFrom(from, FLOW_KINDS), ({ to }) => to.id))
    .filter(({ from, to }) => from.id !== to.id && symbols.some(({ id }) => id === to.id));
  const extend = (chain: Edge[]): Edge[] => {
    const next = edges.find(
      ({ from, to }) => from.id === chain.at(-1)!.to.id && !chain.some((step) => step.from.id === to.id),
    );
    return next ? extend([...chain, next]) : chain;
  };
  return edges.map((edge) => extend([edge])).toSorted((a, b) => b.length - a.length)[0] ?? [];
}

export function patternSection(builder: AnswerBuilder, reading: Reading): AnsweredShare {
  const { pattern } = reading.question;
  if (!pattern) return 'nothing';
  const matches = findMatches(reading, compile(pattern));
  const files = new Set(matches.map(({ file }) => file)).size;
  builder.note(
    'notices',
    matches.length === 0 ? 'No results.' : `${counted(matches.length, 'matching line')} in ${counted(files, 'file')}.`,
  );
  listOccurrences(builder, matches);
  addEnclosing(builder, matches);
  const chain = chainAmong(reading, matches);
  if (chain.length > 0) builder.note('flows', stepsOf(chain));
  return 'all';
}
