// What the scorer learns of words: which of them mark needed code in any project.
import { termsOfText } from '../../src/base/terms.ts';
import { append, groupBy } from '../../src/base/collections.ts';
import { type Lexicon, LEXICON_UNIT, termsOfPath } from '../../src/code/retrieval/scorer/lexicon.ts';
import type { IndexedFile } from '../../src/code/store/catalog.ts';
import { type Asked, needsOneLine } from './cases.ts';

/** The terms of each needed thing, and of others like it. */
export interface Contrast {
  repo: string;
  needed: string[][];
  others: string[][];
}

/** A word of fewer projects says something of those projects. */
const MIN_PROJECTS = 6;
/** As many sightings that tell nothing are added to each term's. */
const SMOOTHING = 6;
const NEARBY_LINES = 15;

function neededLines({ reading: { graph }, shows }: Asked): { file: IndexedFile; line: number }[] {
  return shows.flatMap((place) => {
    const [path, line] = place.split(/:(?=\d+$)/);
    const file = graph.file(path!);
    return file && file.chunks > 0 ? { file, line: Number(line) } : [];
  });
}

const written = (cases: readonly Asked[]): Map<string, Asked[]> =>
  groupBy(
    cases.filter((one) => !needsOneLine(one) && one.kind !== 'rename'),
    ({ repo }) => repo,
  );

export function lineContrasts(cases: readonly Asked[]): Contrast[] {
  return [...written(cases)].map(([repo, own]) => {
    const contrast: Contrast = { repo, needed: [], others: [] };
    for (const { file, line } of own.flatMap(neededLines)) {
      const source = own[0]!.reading.graph.lines(file.path);
      const nearby = source.slice(Math.max(0, line - NEARBY_LINES), line + NEARBY_LINES);
      contrast.needed.push(termsOfText(source[line - 1] ?? ''));
      contrast.others.push(...nearby.map(termsOfText).filter(({ length }) => length > 0));
    }
    return contrast;
  });
}

export function pathContrasts(cases: readonly Asked[]): Contrast[] {
  return [...written(cases)].map(([repo, own]) => {
    const files = own[0]!.reading.graph.files().filter(({ role, chunks }) => role === 'product' && chunks > 0);
    const needed = own.flatMap((one) => [...new Set(neededLines(one).map(({ file }) => file.path))]);
    return { repo, needed: needed.map(termsOfPath), others: files.map(({ path }) => termsOfPath(path)) };
  });
}

/** Compares how often needed things have each term with how often they would if they were like the others. */
export function fitLexicon(contrasts: readonly Contrast[]): Lexicon {
  const sightings = new Map<string, { seen: number; expected: number }[]>();
  for (const { needed, others } of contrasts) {
    const [inNeeded, inOthers] = [needed, others].map((things) => groupBy(things.flat(), (term) => term));
    for (const [term, { length }] of inOthers!) {
      const [seen, expected] = [inNeeded!.get(term)?.length ?? 0, (length * needed.length) / others.length];
      // No one project may decide a term.
      const scale = Math.min(1, SMOOTHING / Math.max(seen, expected));
      append(sightings, term, { seen: scale * seen, expected: scale * expected });
    }
  }
  const entries = [...sightings].flatMap(([term, each]): [string, number][] => {
    const sum = (key: 'seen' | 'expected'): number => each.reduce((all, one) => all + one[key], SMOOTHING);
    const weight = Math.round(LEXICON_UNIT * Math.log(sum('seen') / sum('expected')));
    return each.length >= MIN_PROJECTS && Math.abs(weight) > 1 ? [[term, weight]] : [];
  });
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
