// Judges replies as the yardsticks do.
import { groupBy } from '../../src/base/collections.ts';
import { reply } from '../../src/code/retrieval/explore.ts';
import { renderAnswer } from '../../src/code/retrieval/render.ts';
import { type Case, needsOneLine } from './cases.ts';

export interface Verdict {
  one: Case;
  passed: boolean;
  missing: string[];
  tokens: number;
  saysNoMatch: boolean;
}

const BUDGET = { characters: 11_999, files: 12, listedFiles: 100 };
const ABSENT_TOKENS = 400;

export function judge(one: Case): Verdict {
  const answer = reply(one.reading, BUDGET, one.scorer, () => one.evidence);
  const text = renderAnswer(answer);
  const shown = new Set(answer.files.flatMap(({ path, lines }) => lines.map(({ number }) => `${path}:${number}`)));
  const missing = one.shows.filter((line) => !shown.has(line));
  const [tokens, saysNoMatch] = [text.length / 4, /^No (?:results|close match)/m.test(text)];
  const isShown = needsOneLine(one) ? missing.length < one.shows.length : missing.length === 0 && !saysNoMatch;
  return {
    one,
    missing,
    tokens,
    saysNoMatch,
    passed: one.shows.length === 0 ? saysNoMatch && tokens <= ABSENT_TOKENS : isShown,
  };
}

export function summaryOf(verdicts: readonly Verdict[]): string {
  const total = (pick: (verdict: Verdict) => number | boolean): number =>
    verdicts.reduce((sum, verdict) => sum + Number(pick(verdict)), 0);
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const needed = total(({ one }) => one.shows.length);
  const isCandidate = ({ evidence }: Case, line: string): boolean => {
    const [path, number] = line.split(/:(?=\d+$)/);
    return evidence.passages.some(
      ({ file, startLine, endLine }) => file.path === path && startLine <= Number(number) && Number(number) <= endLine,
    );
  };
  const found = total(({ one }) => one.shows.filter((line) => isCandidate(one, line)).length);
  const lines =
    needed === 0
      ? ''
      : `, lines ${percent(1 - total(({ missing }) => missing.length) / needed)} (candidates ${percent(found / needed)})`;
  const tokens = (total((verdict) => verdict.tokens) / verdicts.length).toFixed(0);
  const passed = total((verdict) => verdict.passed);
  return `${passed} of ${verdicts.length}, ${percent(passed / verdicts.length)}${lines}, ${tokens} tokens, ${total(({ saysNoMatch }) => saysNoMatch)} without a match`;
}

export function report(verdicts: readonly Verdict[], groupOf: (one: Case) => string): string[] {
  return [...groupBy(verdicts, ({ one }) => groupOf(one))].map(([group, own]) => `  ${group}: ${summaryOf(own)}`);
}

/** Where each missing line's passage stood. */
export function missOf({ one, missing, tokens, saysNoMatch }: Verdict): string {
  const ranked = one.evidence.passages.toSorted((a, b) => b.score - a.score);
  const lines = missing.slice(0, 5).map((line) => {
    const [path, number] = [line.replace(/:\d+$/, ''), Number(/\d+$/.exec(line)![0])];
    const rank = ranked.findIndex(
      ({ file, startLine, endLine }) => file.path === path && startLine <= number && number <= endLine,
    );
    const standing = rank < 0 ? 'no candidate' : `#${rank + 1} at ${ranked[rank]!.score.toFixed(3)}`;
    return `    ${standing} ${line} ${one.reading.graph.lines(path)[number - 1]?.trim().slice(0, 90)}`;
  });
  const top = `best ${ranked[0]?.score.toFixed(2)}, ${tokens.toFixed(0)} tokens${saysNoMatch ? ', no match' : ''}, lacks ${Object.values(one.evidence.lacking).flat()}`;
  return [`${one.repo} ${one.kind}: ${JSON.stringify(one.question.slice(0, 160))} (${top})`, ...lines].join('\n');
}
