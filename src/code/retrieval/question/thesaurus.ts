import { stem } from '../../../base/terms.ts';
import associations from './associations.json' with { type: 'json' };
import { EVERYDAY_WORDS, NEAR_WORDS, SHORT_FORMS } from './word-lists.ts';

/** What people say, and after a colon the words that code has for it. `_` joins two words that go together. */
const ASSOCIATIONS = ` ${associations.join(' | ')} |`;
const MAX_ENTRY_LENGTH = 160;

const startOf = (term: string): string => term.slice(0, term.length > 4 ? -1 : 3).slice(0, 5);

/** Where a list has the term. Only words that start like it are stemmed, since stemming all would slow every command. */
function placesIn(list: string, term: string): number[] {
  const start = ` ${startOf(term)}`;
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

/** The words that code has for a term, or for it and the word before it. */
export function associatesOf(term: string, before?: string): string[] {
  const start = ` ${startOf(before ?? term)}`;
  const associates: string[] = [];
  for (let at = ASSOCIATIONS.indexOf(start); at >= 0; at = ASSOCIATIONS.indexOf(start, at + 1)) {
    const [, head, targets] = /^ (\w+)[\w ]*: ([\w ]*\w)/.exec(ASSOCIATIONS.slice(at, at + MAX_ENTRY_LENGTH)) ?? [];
    if (head?.split('_').map(stem).join(' ') === (before ? `${before} ${term}` : term))
      associates.push(...targets!.split(/[ _]/).map(stem));
  }
  return associates.filter((other) => other !== term && other !== before);
}

/** Whether code that had the thing would have this very word. */
export function isCodeWord(term: string): boolean {
  return placesIn(ASSOCIATIONS, term).some((at) => !/^[\w ]*:/.test(ASSOCIATIONS.slice(at, at + MAX_ENTRY_LENGTH)));
}

export const isEveryday = (term: string): boolean => placesIn(EVERYDAY_WORDS, term).length > 0;
