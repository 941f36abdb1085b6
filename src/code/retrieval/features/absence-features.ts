import type { Table } from '../scorer/forest.ts';

const NAMES = [
  'isQuestion',
  'asksWhere',
  'asksAmount',
  'asksFlow',
  'questionWords',
  'wordsNowhere',
  'shareNowhere',
  'shareOutsideCode',
  'nounsNowhere',
  'namesNowhere',
  'codeWordsNowhere',
  'standsIn',
  'withNeighbour',
  'looseWords',
  'asksHow',
  'looseCoverage',
  'withoutStandIn',
  'bestCoverage',
  'bestWordCount',
  'bestPhrase',
  'bestSpelling',
  'hasAddress',
  'topChance',
  'coverageWithPath',
  'wordCount',
  'rarestWord',
  'nameMatch',
  'pairedWords',
  'bestCodeLine',
];

/** What tells whether the project has anything on the subject: some features of the question, and of its best passage. */
export function absenceFeatures({ names, values }: Table, chances: Float64Array): Table {
  const start = chances.indexOf(Math.max(...chances)) * names.length;
  return { names: NAMES, rows: 1, values: Float32Array.from(NAMES, (name) => values[start + names.indexOf(name)]!) };
}
