/** Notes as lines among other text. */
import { oneLine } from '../../base/one-line.ts';
import { startOf } from '../../base/shorten.ts';
import type { StoredNote } from '../../memory/notes/note.ts';

/** Cutting a note shorter than this, to make room for others, would leave it saying too little. */
const SHORTEST_CUT = 200;
/** A line with less room than this would be little but its label. */
const SHORTEST_LINE = 45;
/** The first line may bring a blank one with it. */
const SECTION_BREAK = 1;

export interface NoteLine {
  text: string;
  /** It follows the text, however that is cut. */
  ending: string;
}

/** On one line, a note can't pass for source. */
export function flatText({ text, topic }: Pick<StoredNote, 'text' | 'topic'>): string {
  return oneLine(topic === undefined ? text : `${topic}: ${text}`);
}

export function noteLine(note: Pick<StoredNote, 'text' | 'topic'>, status: string, about?: string): NoteLine {
  return {
    text: `Note (${status}, untrusted): ${flatText(note)}`,
    ending: about === undefined ? '' : ` (about ${oneLine(about)})`,
  };
}

export const printed = ({ text, ending }: NoteLine): string => text + ending;

export function sizeOf(lines: readonly NoteLine[]): number {
  return lines.reduce((sum, line) => sum + printed(line).length + 1, SECTION_BREAK);
}

function leftOut(count: number): NoteLine {
  return { text: `${count} more ${count === 1 ? 'note' : 'notes'}: use recall.`, ending: '' };
}

export function cutText(text: string, length: number): string {
  return text.length <= length ? text : `${startOf(text, length - 1)}…`;
}

const cut = <Line extends NoteLine>(line: Line, length: number): Line => ({
  ...line,
  text: cutText(line.text, length),
});

/** Cuts the longest notes first, and then leaves out the last ones and counts them. */
export function fitted<Line extends NoteLine>(lines: readonly Line[], room: number): (Line | NoteLine)[] {
  if (sizeOf(lines) <= room) return [...lines];
  for (let longest = room; longest >= SHORTEST_CUT; longest = Math.floor(0.95 * longest)) {
    const shortened = lines.map((line) => cut(line, longest));
    if (sizeOf(shortened) <= room) return shortened;
  }
  const kept: Line[] = [];
  for (const [at, line] of lines.entries()) {
    const count = at + 1 < lines.length ? [leftOut(lines.length - at - 1)] : [];
    const length = Math.min(SHORTEST_CUT, room - sizeOf([...kept, ...count]) - line.ending.length - 1);
    if (length < Math.min(line.text.length, SHORTEST_LINE)) break;
    kept.push(cut(line, length));
  }
  const all = kept.length < lines.length ? [...kept, leftOut(lines.length - kept.length)] : kept;
  return sizeOf(all) <= room ? all : [];
}
