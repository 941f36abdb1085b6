import type { CodeGraph } from '../../store/code-graph.ts';
import { gather } from '../candidates/gather.ts';
import { understand } from '../question/understand.ts';
import { type Guidance, Steering } from '../steering.ts';
import { rank } from './rank.ts';
import { FITTED } from './scorer.ts';
import { columnOf } from './table.ts';

export interface Explanation {
  /** A passage as `path:first-last`, or `question` for the features that all passages share. */
  about: string;
  chance?: number;
  /** Those that are not 0. */
  features: Record<string, number>;
}

const EXPLAINED = 10;
const rounded = (value: number): number => Number(value.toPrecision(3));

/** What the scorer saw of the likeliest passages. */
export function explain(graph: CodeGraph, query: string, guidance: Guidance): Explanation[] {
  const steering = new Steering(graph, guidance);
  const { evidence, features, passages } = rank(gather(understand(graph, query, steering), FITTED), FITTED, steering);
  const telling = (entries: [string, number][]): Record<string, number> =>
    Object.fromEntries(entries.flatMap(([name, value]) => (value === 0 ? [] : [[name, rounded(value)]])));
  const ofPassages = passages.slice(0, EXPLAINED).map((passage) => {
    const row = evidence.passages.indexOf(passage);
    const all = features.names.map((name): [string, number] => [name, columnOf(features, name)[row]!]);
    const about = `${passage.file.path}:${passage.startLine}-${passage.endLine}`;
    return {
      about,
      chance: rounded(passage.score),
      features: telling(all.filter(([name]) => !(name in evidence.ofQuestion))),
    };
  });
  return [{ about: 'question', features: telling(Object.entries(evidence.ofQuestion)) }, ...ofPassages];
}
