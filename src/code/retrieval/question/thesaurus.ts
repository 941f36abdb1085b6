import { stem } from '../../../base/terms.ts';
import { EVERYDAY_WORDS, NEAR_WORDS, SHORT_FORMS } from './word-lists.ts';

/** Where a list has the term. Only words that start like it are stemmed, since stemming all would slow every command. */
function placesIn(list: string, term: string): number[] {
  const start = ` ${term.slice(0, term.length > 4 ? -1 : 3).slice(0, 5)}`;
  const places: number[] = [];
  for (let at = list.indexOf(start); at >= 0; at = list.indexOf(start, at + 1)) {
    if (stem(/\w+/.exec(list.slice(at, at + 40))![0]) === term) places.push(at);
  }
  return places;
}

function othersIn(written: string): (term: string) => string[] {
  const list = written.replaceAll('\n', '|');
  return (term) =>
    placesIn(list, term)
      .flatMap((at) =>
        list
          .slice(list.lastIndexOf('|', at) + 1, list.indexOf('|', at))
          .trim()
          .split(' '),
      )
      .map(stem)
      .filter((other) => other !== term);
}

export const shortFormsOf: (term: string) => string[] = othersIn(SHORT_FORMS);
export const nearWordsOf: (term: string) => string[] = othersIn(NEAR_WORDS);

export const isEveryday = (term: string): boolean => placesIn(EVERYDAY_WORDS, term).length > 0;
