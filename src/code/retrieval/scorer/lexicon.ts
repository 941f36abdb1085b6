import { termsOfText } from '../../../base/terms.ts';

/** For terms that many projects have, how much likelier needed code is to have them than other code, in tenths of a logit. */
export type Lexicon = Readonly<Record<string, number>>;

export const LEXICON_UNIT = 10;

export function promiseOf(lexicon: Lexicon, terms: readonly string[]): number {
  let sum = 0;
  for (const term of terms) if (Object.hasOwn(lexicon, term)) sum += lexicon[term]!;
  return sum / LEXICON_UNIT / Math.sqrt(terms.length || 1);
}

/** The first folders name a project and its packages, and the last ones the kind of code. */
export const termsOfPath = (path: string): string[] => termsOfText(path.split('/').slice(-3).join(' '));
