import { jsonRows, type JsonRow } from '../../../cypher/json-rows.ts';
import { fromJson, toJson, type Json } from '../../../cypher/json.ts';
import type { Limits } from '../../../cypher/limits.ts';
import { quoteName } from '../../../cypher/syntax/quote.ts';
import { Path, type ValueMap } from '../../../cypher/values.ts';
import { engine } from '../engine.ts';
import { MemoryGraph } from '../memory-graph.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { termsOfText } from '../store/text-terms.ts';
import { isSearchedByMeaning, nodeTexts } from './node-texts.ts';
import { parseQuestion, type Question } from './question.ts';
import { scoresOf } from './search.ts';

const SEARCH_ROWS = 20;
const EVIDENCE_PATHS = 50;
const EARLIEST_TIME = Date.parse('0001-01-01T00:00:00Z');
/** Null would sort first. */
const RANKING = 'coalesce(n._confidence, -1) DESC, id(n)';

interface Compiled {
  mode: 'compiled' | 'search';
  cypher: string;
  params: Record<string, Json>;
}

export interface RagAnswer extends Compiled {
  snapshot_id: string;
  not_understood: string[];
  rows: JsonRow[];
  evidence: Json[];
  /** With a model, how many of the nodes could be found only by their words so far. */
  vectors_pending?: number;
}

/** Ranks nodes by a model's reading of their texts, and by their scores for the question's words. */
type NodeRanker = (
  texts: ReadonlyMap<number, string>,
  byWords: ReadonlyMap<number, number>,
) => { ranked: number[]; withoutVectors: number };

const BY_IDS = 'UNWIND range(0, size($ids) - 1) AS place MATCH (n) WHERE id(n) = $ids[place] RETURN n ORDER BY place';

/** The period's start is a parameter, so that the query gives the same rows whenever it is run again. */
function filterOf(
  { labels, classes, confidence, periodMillis }: Question,
  now: number,
): { where: string; params: Record<string, Json> } {
  const params: Record<string, Json> = {};
  const tests: string[] = [];
  if (labels.length > 0) tests.push(`n:${[...new Set(labels)].map(quoteName).join('|')}`);
  if (classes.length > 0) {
    tests.push('n._observation_class IN $classes');
    params['classes'] = [...new Set(classes)];
  }
  confidence.forEach(({ operator, bound }, at) => {
    const name = at === 0 ? 'confidence' : `confidence${at + 1}`;
    tests.push(`n._confidence ${operator} $${name}`);
    params[name] = bound;
  });
  if (periodMillis !== undefined) {
    tests.push('observedAt(n) >= $since');
    params['since'] = { $datetime: new Date(Math.max(now - periodMillis, EARLIEST_TIME)).toISOString() };
  }
  return { where: tests.length > 0 ? ` WHERE ${tests.join(' AND ')}` : '', params };
}

function compile(question: Question, now: number): Compiled {
  const { words, logic } = question;
  const { where, params } = filterOf(question, now);
  if (words.length === 0 && logic.length === 0) {
    return { mode: 'compiled', cypher: `MATCH (n)${where} RETURN n ORDER BY ${RANKING}`, params };
  }
  const ending = `RETURN n ORDER BY score DESC, ${RANKING} LIMIT ${logic.length > 0 ? 0 : SEARCH_ROWS}`;
  const cypher = `CALL db.search($text) YIELD node AS n, score${where} ${ending}`;
  return { mode: 'search', cypher, params: { text: words.join(' '), ...params } };
}

function evidenceFor(graph: MemoryGraph, rows: readonly JsonRow[]): Json[] {
  const paths = new Map<number, Json>();
  for (const row of rows) {
    const node = graph.node((row['n'] as { $node: number }).$node)!;
    for (const relationship of graph.expand(node, 'both', [])) {
      if (paths.has(relationship.id)) continue;
      const other = relationship.start.id === node.id ? relationship.end : relationship.start;
      paths.set(relationship.id, toJson(new Path([node, other], [relationship])));
      if (paths.size === EVIDENCE_PATHS) return [...paths.values()];
    }
  }
  return [...paths.values()];
}

function isFound(snapshot: Snapshot, word: string): boolean {
  return termsOfText(word).some((term) => snapshot.postings(term).length > 0);
}

function questionIn(snapshot: Snapshot, text: string): Question {
  return parseQuestion(text, [...snapshot.usage('label').keys()]);
}

/** Whether a model would have a say. A question of filters alone, or with a negation, is answered without one. */
export function mayUseMeaning(snapshot: Snapshot, text: string): boolean {
  const { words, logic } = questionIn(snapshot, text);
  return words.length > 0 && logic.length === 0 && isSearchedByMeaning(snapshot);
}

type Run = (query: Pick<Compiled, 'cypher' | 'params'>) => JsonRow[];

/** The query names the nodes that were chosen, so that it gives the same rows without the model. */
function compileByMeaning(
  snapshot: Snapshot,
  question: Question,
  now: number,
  run: Run,
  ranker: NodeRanker,
): Compiled & Pick<RagAnswer, 'vectors_pending'> {
  const { where, params } = filterOf(question, now);
  const admitted = where
    ? new Set(run({ cypher: `MATCH (n)${where} RETURN id(n) AS id`, params }).map(({ id }) => id))
    : undefined;
  const within = <Value>(all: Map<number, Value>): Map<number, Value> =>
    admitted ? new Map([...all].filter(([id]) => admitted.has(id))) : all;
  const { ranked, withoutVectors } = ranker(
    within(nodeTexts(snapshot)),
    within(scoresOf(snapshot, question.words.join(' '))),
  );
  return {
    mode: 'search',
    cypher: BY_IDS,
    params: { ids: ranked.slice(0, SEARCH_ROWS) },
    ...(withoutVectors > 0 && { vectors_pending: withoutVectors }),
  };
}

export function answerQuestion(
  snapshot: Snapshot,
  text: string,
  now: number,
  limits: Partial<Limits>,
  ranker?: NodeRanker,
): RagAnswer {
  const question = questionIn(snapshot, text);
  const graph = new MemoryGraph(snapshot);
  const run: Run = ({ cypher, params }) =>
    jsonRows(engine.prepare(cypher), graph, { params: fromJson(params) as ValueMap, limits, now }).rows;
  const compiled =
    ranker && mayUseMeaning(snapshot, text)
      ? compileByMeaning(snapshot, question, now, run, ranker)
      : compile(question, now);
  const rows = run(compiled);
  const unknown = [...new Set(question.words)].filter((word) => !isFound(snapshot, word));
  return {
    snapshot_id: snapshot.uri,
    ...compiled,
    not_understood: [...new Set(question.logic), ...unknown],
    rows,
    evidence: evidenceFor(graph, rows),
  };
}
