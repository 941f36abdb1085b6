import { blank } from '../../../files/lines.ts';
import { resolveConflicts } from '../../frame/conflict-markers.ts';

/** A line that begins a top-level statement, in code that is indented in the usual way. */
const STATEMENT_START = /^[A-Za-z_$@]/gm;
const CLOSERS = ['}', '}}', '})', '}}}', '})}', '}})'];
const MAX_LINES_DROPPED = 4;
const MAX_ROUNDS = 12;

function blankRange(text: string, start: number, end: number): string {
  return text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end);
}

function withoutLineAt(text: string, offset: number): string {
  const end = text.indexOf('\n', offset);
  return blankRange(text, text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? text.length : end);
}

/** The end of the last line with any text before the line at `offset`. */
function previousLineEnd(text: string, offset: number): number {
  return Math.max(0, text.slice(0, text.lastIndexOf('\n', offset - 1) + 1).trimEnd().length - 1);
}

/** The range of the top-level statement that `offset` lies in, or that ends just before it. */
function statementAt(text: string, offset: number): [start: number, end: number] {
  const starts = [...text.matchAll(STATEMENT_START)].map(({ index }) => index);
  const start = starts.findLast((index) => index < offset) ?? 0;
  return [start, starts.find((index) => index > start) ?? text.length];
}

/** Puts closers in place of the indentation of a statement's last indented line. */
function closedWithin(text: string, [start, end]: [number, number], closers: string): string {
  const at = text.lastIndexOf(`\n${' '.repeat(closers.length)}`, end - 1) + 1 || text.lastIndexOf('\n\t', end - 1) + 1;
  return at > start ? text.slice(0, at) + closers + text.slice(at + closers.length) : `${text}\n${closers}`;
}

/**
 * Versions of a text that may parse, the least damaged first. Every offset stays as it was.
 * `errorOffsets` tells where the parser gave up on the latest version, and then where an unclosed bracket opened.
 */
export function* repairs(original: string, errorOffsets: () => number[]): Generator<string> {
  const errorOffset = (): number => errorOffsets()[0] ?? original.length;
  let text = original;
  if (/^<{7}/m.test(text)) {
    yield resolveConflicts(text, 'both');
    yield (text = resolveConflicts(text, 'ours'));
  }
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const offset = errorOffset();
    const isAtEnd = offset >= text.trimEnd().length;
    const statement = statementAt(text, isAtEnd ? (errorOffsets()[1] ?? offset) : offset);
    if (isAtEnd) {
      if (statement[1] < text.length) for (const closers of CLOSERS) yield closedWithin(text, statement, closers);
      for (const closers of CLOSERS) yield `${text}\n${closers}`;
    } else {
      let thinned = withoutLineAt(text, offset);
      yield thinned;
      const nextOffset = errorOffset();
      // What is left unfinished on one line is only noticed on the next.
      yield withoutLineAt(text, previousLineEnd(text, offset));
      for (let dropped = 1; dropped < MAX_LINES_DROPPED; dropped++) {
        yield (thinned = withoutLineAt(thinned, dropped === 1 ? nextOffset : errorOffset()));
      }
    }
    yield (text = blankRange(text, ...statement));
  }
}
