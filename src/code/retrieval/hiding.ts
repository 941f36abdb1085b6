import type { Answer, Spot, SpotList } from './answer.ts';
import type { Steering } from './steering.ts';

const PLACE = /[^\s,]+/g;

/** The answer without any line or mention of what is hidden. Counts of callers stay true. */
export function withoutHidden(answer: Answer, steering: Steering): Answer {
  if (!steering.hidesAnything) return answer;
  const isVisible = ({ file, line }: Spot): boolean => !steering.hides(file, line);
  const visibleIn = (list: SpotList): SpotList => ({ ...list, spots: list.spots.filter(isVisible) });
  const namesHiddenFile = (text: string): boolean =>
    (text.match(PLACE) ?? []).some((word) => steering.hides(word.replace(/:[\d-]+$/, '')));
  const files = answer.files
    .map(({ path, lines }) => ({ path, lines: lines.filter(({ number }) => !steering.hides(path, number)) }))
    .filter(({ lines }) => lines.length > 0);
  const visible: Answer = {
    ...answer,
    files,
    map: answer.map.filter((line) => !namesHiddenFile(line)),
    flows: answer.flows.filter((steps) => steps.every(isVisible)),
    dependents: answer.dependents.map((dependents) => ({
      ...dependents,
      lists: dependents.lists.map(visibleIn),
      tests: dependents.tests.filter((path) => !steering.hides(path)),
    })),
    related: answer.related.map(visibleIn).filter(({ spots }) => spots.length > 0),
  };
  const isEmpty = visible.files.length + visible.map.length + visible.notices.length === 0;
  return isEmpty ? { ...visible, notices: ['No results.'], flows: [], dependents: [], related: [] } : visible;
}
