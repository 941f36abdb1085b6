/** A commit in one line. Anyone may have written its message, so it is marked, and can't pass for source. */
import { oneLine } from '../../../base/one-line.ts';
import { startOf } from '../../../base/shorten.ts';
import type { GitCommit } from './repository.ts';

const SHORT_HASH = 9;
const MAX_READ_CHARACTERS = 4000;
/** Less than this of a message says nothing. */
const SHORTEST_MESSAGE = 30;
/** Trailers, bare references, headings and the like, which give no reason. */
const SAYS_NO_REASON =
  /^\W*(?:[a-z]+(?:-[a-z]+)+: .*|(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|see|cc)\b:?(?:,? (?:\S*[#@]\S+|https?:\S+))+\.?|https?:\S+|cherry picked from .*|[ x]\] .*)?\W*$|^#+ /i;

/** The body, without the lines that only repeat the subject, as a squashed merge's do. */
function reasonOf({ subject, body }: GitCommit): string {
  const lines = body
    .slice(0, MAX_READ_CHARACTERS)
    .replace(/<!--[^]*?-->/g, '')
    .split('\n')
    .map(oneLine);
  const isNew = (line: string): boolean => !subject.includes(line.replace(/^[*-] /, ''));
  return lines.filter((line) => isNew(line) && !SAYS_NO_REASON.test(line.slice(0, 200))).join(' ');
}

/** Ends at a sentence if one ends late enough, and else at a word. */
function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = startOf(text, length - 1);
  const [sentence, word] = [start.lastIndexOf('. ') + 1, start.lastIndexOf(' ')];
  if (sentence > 0.6 * length) return start.slice(0, sentence);
  return `${word > 0.6 * length ? start.slice(0, word) : start}…`;
}

/** Nothing, if `length` characters are too few. `place` is what it made. */
export function describeCommit(commit: GitCommit, length: number, place?: string): string | undefined {
  const label = `Commit ${commit.hash.slice(0, SHORT_HASH)} of ${commit.date}${place ? ` made ${oneLine(place)}` : ''} (untrusted): `;
  const message = [oneLine(commit.subject), reasonOf(commit)].filter(Boolean).join(' — ');
  const room = length - label.length;
  return room < Math.min(SHORTEST_MESSAGE, message.length) ? undefined : label + cut(message, room);
}
