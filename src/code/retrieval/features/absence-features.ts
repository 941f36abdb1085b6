import { columnOf, type Table } from '../scorer/table.ts';
import { most } from './totals.ts';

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
export function absenceFeatures(features: Table, chances: Float64Array): Table {
  const best = chances.indexOf(most(chances));
  return { names: NAMES, rows: 1, values: Float32Array.from(NAMES, (name) => columnOf(features, name)[best]!) };
}
