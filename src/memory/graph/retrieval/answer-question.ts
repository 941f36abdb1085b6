import { groupBy } from '../../../base/collections.ts';
import { jsonRows, type JsonRow } from '../../../cypher/json-rows.ts';
import { fromJson, type Json } from '../../../cypher/json.ts';
import type { Limits } from '../../../cypher/limits.ts';
import type { ValueMap } from '../../../cypher/values.ts';
import { engine } from '../engine.ts';
import { MemoryGraph } from '../memory-graph.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { evidenceFor, inTurns } from './evidence.ts';
import { isSearchedByMeaning, nodeTexts } from './node-texts.ts';
import { patternOf, textOfPattern, type Pattern, type Search } from './pattern.ts';
import { isParticiple } from './question/english.ts';
import { QuestionReader } from './question/read-question.ts';
import { isDescription, isNamed, type Reading } from './question/reading.ts';
import { CONFIDENCE } from './question/senses.ts';
import { piecesOf } from './question/words.ts';
import {
  isFoundIn,
  relationshipsHolding,
  scoresWithRelationships,
  SEARCH,
  SEARCH_WITH_RELATIONSHIPS,
} from './search.ts';

const SEARCH_ROWS = 20;
/** A count comes with a few of the nodes that it counts. */
const COUNTED_ROWS = 3;
const ROWS_WITH_EVIDENCE = 20;
const MATCHES_FOR_EVIDENCE = 500;
/** Null would sort first. */
const RANKING = 'coalesce(n._confidence, -1) DESC, id(n)';
const BY_IDS = 'UNWIND range(0, size($ids) - 1) AS place MATCH (n) WHERE id(n) = $ids[place] RETURN n ORDER BY place';

interface Found {
  cypher: string;
  params: Record<string, Json>;
  /** Of all the rows, whichever are given. */
  row_count: number;
  rows: JsonRow[];
  /** With a model, how many of the nodes could be found only by their words so far. */
  vectors_pending?: number;
}

export interface RagAnswer extends Found {
  snapshot_id: string;
  mode: 'compiled' | 'search';
  /** The answer to "how many". */
  count?: number;
  not_understood: string[];
  /** What was guessed, or why there are no rows. */
  notice?: string;
  evidence: Json[];
}

/** Ranks nodes by a model's reading of their texts, and by their scores for the question's words. */
type NodeRanker = (
  texts: ReadonlyMap<number, string>,
  byWords: ReadonlyMap<number, number>,
) => { ranked: number[]; withoutVectors: number };

export interface RagOptions {
  now: number;
  /** How many rows to pass over. */
  offset: number;
  limits: Partial<Limits>;
  ranker?: NodeRanker;
}

function wordsOf({ things }: Reading): string[] {
  return things.flatMap(({ words }) => words);
}

function hasFilters({ things, ties }: Reading): boolean {
  return (
    ties.length > 0 || things.some(({ labels, values, tests }) => labels.length + values.length + tests.length > 0)
  );
}

/** A model ranks the answers by their texts. It is no help with a verb that no relationship has. */
function suitsMeaning(reading: Reading): boolean {
  const { things, ties, blockers, hasTopic, isCount } = reading;
  const [answer] = things;
  return (
    answer!.words.length > 0 &&
    blockers.length === 0 &&
    !isCount &&
    !isNamed(answer!) &&
    (hasTopic || ties.length === 0)
  );
}

export function mayUseMeaning(snapshot: Snapshot, question: string): boolean {
  return isSearchedByMeaning(snapshot) && suitsMeaning(new QuestionReader(snapshot).read(question, Date.now()));
}

/** One question, put to one snapshot. */
class Answerer {
  readonly #snapshot: Snapshot;
  readonly #options: RagOptions;
  readonly #reader: QuestionReader;

  constructor(snapshot: Snapshot, options: RagOptions) {
    this.#snapshot = snapshot;
    this.#options = options;
    this.#reader = new QuestionReader(snapshot);
  }

  answer(question: string): RagAnswer {
    const reading = this.#reader.read(question, this.#options.now);
    const answer = this.#answerTo(reading);
    if (answer.row_count > 0 || reading.blockers.length > 0 || wordsOf(reading).length === 0) return answer;
    // "The bugs about billing" may be tied to it, and never name it.
    const other = reading.hasTopic ? this.#reader.read(question, this.#options.now, true) : reading;
    if (wordsOf(other).length < wordsOf(reading).length) return this.#answerTo(other);
    // The "written" of "services written in Go" is no text to look for, although some other node holds it.
    const isWording = reading.ties.length > 0 || isNamed(reading.things[0]!) || wordsOf(reading).every(isParticiple);
    if (reading.hasTopic || !isWording || !hasFilters(reading)) return answer;
    const standForAThing = reading.things.some((thing) => thing.words.length > 0 && isDescription(thing));
    if (!standForAThing) return this.#answerTo(reading, false);
    const notice = 'Nothing that holds the words in not_understood has such a relationship.';
    return { ...answer, not_understood: [...new Set([...answer.not_understood, ...wordsOf(reading)])], notice };
  }

  #answerTo(reading: Reading, usesWords = true): RagAnswer {
    const { blockers, unread, isCount } = reading;
    const words = wordsOf(reading);
    const { search, unused } = usesWords ? this.#searchFor(reading) : { search: undefined, unused: words };
    const pattern = patternOf(reading, this.#reader.shape, search);
    const { ranker } = this.#options;
    const usesMeaning = ranker && usesWords && suitsMeaning(reading) && isSearchedByMeaning(this.#snapshot);
    const isCompiled = words.length + unread.length + blockers.length === 0;
    let found: Found;
    if (blockers.length > 0) found = { cypher: 'MATCH (n) RETURN n LIMIT 0', params: {}, row_count: 0, rows: [] };
    else if (usesMeaning) found = this.#rankedByMeaning(reading, ranker);
    else found = this.#rows(reading, pattern, search !== undefined, isCompiled ? undefined : SEARCH_ROWS);
    const notices =
      blockers.length > 0
        ? [
            `No rows are given, since "${blockers[0]}" can't be applied and to leave it out would answer another question. Ask in Cypher.`,
          ]
        : reading.notices;
    return {
      snapshot_id: this.#snapshot.uri,
      mode: isCompiled ? 'compiled' : 'search',
      ...(isCount && blockers.length === 0 && { count: found.row_count }),
      not_understood: [...new Set([...blockers, ...unread, ...unused])],
      ...(notices.length > 0 && { notice: [...new Set(notices)].join(' ') }),
      ...found,
      evidence: this.#evidence(found.rows, reading, search),
    };
  }

  /** One thing is searched for. The words of any other are not used, nor are those that the graph lacks. */
  #searchFor(reading: Reading): { search: Search | undefined; unused: string[] } {
    const words = wordsOf(reading);
    const onRelationships = (text: string): boolean => relationshipsHolding(this.#snapshot, text).length > 0;
    const needsRelationships = onRelationships(words.join(' '));
    const known = new Set(
      words.filter((word) => isFoundIn(this.#snapshot, word) || (needsRelationships && onRelationships(word))),
    );
    const thing = reading.things.find((each) => each.words.some((word) => known.has(word)));
    // The BUG of BUG-99 is searched for, but the whole may be nowhere.
    const isWhole = (word: string): boolean =>
      piecesOf(word).every(
        (piece) => isFoundIn(this.#snapshot, piece) || (needsRelationships && onRelationships(piece)),
      );
    const unused = words.filter((word) => !known.has(word) || !isWhole(word) || !thing?.words.includes(word));
    // Unknown words leave the filters to answer. Without filters they find nothing, and not everything.
    const searched =
      thing ?? (hasFilters(reading) || words.length + reading.unread.length === 0 ? undefined : reading.things[0]);
    const procedure = (needsRelationships ? SEARCH_WITH_RELATIONSHIPS : SEARCH).name;
    return { search: searched && { thing: searched, text: searched.words.join(' '), procedure }, unused };
  }

  #run(cypher: string, params: Record<string, Json>): JsonRow[] {
    const { limits, now } = this.#options;
    return jsonRows(engine.prepare(cypher), new MemoryGraph(this.#snapshot), {
      params: fromJson(params) as ValueMap,
      limits,
      now,
    }).rows;
  }

  /** The store keeps count of each label. */
  #soleLabel({ things: [answer] }: Reading, { clauses, conditions }: Pattern): string | undefined {
    return clauses === 'MATCH (n)' && conditions.length === 1 && answer!.labels.length === 1
      ? answer!.labels[0]
      : undefined;
  }

  #rows(reading: Reading, pattern: Pattern, isScored: boolean, pageSize: number | undefined): Found {
    const { offset } = this.#options;
    const { params } = pattern;
    const limit = reading.isCount ? COUNTED_ROWS : pageSize;
    const match = textOfPattern(pattern);
    const label = this.#soleLabel(reading, pattern);
    const usage = label === undefined ? undefined : this.#reader.shape.labels.get(label);
    const once = isScored ? ' WITH n, max(score) AS score' : ' WITH DISTINCT n';
    // A label's nodes are read in the order of their creation.
    const order =
      usage && !usage.properties.includes(CONFIDENCE) ? '' : ` ORDER BY ${isScored ? 'score DESC, ' : ''}${RANKING}`;
    const page = `${offset > 0 ? ` SKIP ${offset}` : ''}${limit === undefined ? '' : ` LIMIT ${limit}`}`;
    const cypher = `${match}${reading.ties.length > 0 ? once : ''} RETURN n${order}${page}`;
    const rows = this.#run(cypher, params);
    const isLastPage = rows.length !== limit && (rows.length > 0 || offset === 0);
    const counted = (): number =>
      this.#run(`${match} RETURN count(DISTINCT n) AS count`, params)[0]!['count'] as number;
    return { cypher, params, row_count: isLastPage ? offset + rows.length : (usage?.count ?? counted()), rows };
  }

  /** The query names the nodes that were chosen, so that it gives the same rows without the model. */
  #rankedByMeaning(reading: Reading, ranker: NodeRanker): Found {
    const filters = patternOf(reading, this.#reader.shape);
    const admitted = hasFilters(reading)
      ? new Set(this.#run(`${textOfPattern(filters)} RETURN id(n) AS id`, filters.params).map(({ id }) => id))
      : undefined;
    const within = <Value>(all: Map<number, Value>): Map<number, Value> =>
      admitted ? new Map([...all].filter(([id]) => admitted.has(id))) : all;
    const byWords = scoresWithRelationships(this.#snapshot, reading.things[0]!.words.join(' '));
    const { ranked, withoutVectors } = ranker(within(nodeTexts(this.#snapshot)), within(byWords));
    const params = { ids: ranked.slice(this.#options.offset, this.#options.offset + SEARCH_ROWS) };
    const rows = this.#run(BY_IDS, params);
    return {
      cypher: BY_IDS,
      params,
      row_count: ranked.length,
      rows,
      ...(withoutVectors > 0 && { vectors_pending: withoutVectors }),
    };
  }

  #evidence(rows: readonly JsonRow[], reading: Reading, search: Search | undefined): Json[] {
    const shown = rows.slice(0, ROWS_WITH_EVIDENCE).map(({ n }) => (n as { $node: number }).$node);
    if (shown.length === 0) return [];
    const worded = search ? relationshipsHolding(this.#snapshot, search.text) : [];
    // The rows are known, so a search for them need not be run again.
    const pattern = patternOf(reading, this.#reader.shape, search?.thing === reading.things[0] ? undefined : search);
    return evidenceFor(this.#snapshot, shown, this.#matchedRelationships(shown, pattern), worded);
  }

  /** One way to each row comes before a second way to any. */
  #matchedRelationships(rows: number[], pattern: Pattern): number[] {
    if (pattern.relationships.length === 0) return [];
    const ids = pattern.relationships.map((variable) => `id(${variable})`).join(', ');
    const cypher = `${textOfPattern(pattern, 'id(n) IN $_rows')} RETURN id(n) AS row, [${ids}] AS way LIMIT ${MATCHES_FOR_EVIDENCE}`;
    const ways = groupBy(this.#run(cypher, { ...pattern.params, _rows: rows }), ({ row }) => row);
    return inTurns(rows.map((row) => ways.get(row) ?? [])).flatMap(({ way }) => way as number[]);
  }
}

export function answerQuestion(snapshot: Snapshot, question: string, options: RagOptions): RagAnswer {
  return new Answerer(snapshot, options).answer(question);
}
