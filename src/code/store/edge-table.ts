import { uniqueBy } from '../../base/collections.ts';
import { wideHash } from '../../base/hash.ts';
import type { Database } from '../../base/sqlite.ts';
import { END_ROLES, LINK_KINDS } from '../linker/links.ts';
import type { EdgeKind } from './graph-types.ts';
import { FIRST_ROUTE_SLOT, SLOTS_PER_FILE } from './schema.ts';

/** An edge seen from one of its ends, without its symbols loaded. */
export interface Hop {
  kind: Exclude<EdgeKind, 'contains'>;
  /** The id of the symbol at the other end. */
  other: number;
  /** 0 for a hop from a method to its override, which leaves from the method's own line. */
  line: number;
  reason: string | undefined;
  isInferred: boolean;
}

export type Direction = 'out' | 'in';

/** The stored edges that lead to a symbol. */
export interface Uses {
  count: number;
  /** Whether one of them comes from a route. */
  isRouted: boolean;
}

type EdgeRow = [near: number, other: number, kind: number, line: number, reason: string | null, inferred: number];
type EndRow = [
  channel: number,
  role: number,
  party: number,
  line: number,
  reason: string | null,
  kind: number,
  weight: number,
];

const [SENDS, RECEIVES, RECEIVES_IF_KEPT, FORWARDS] = END_ROLES.keys();
const OVERRIDES = LINK_KINDS.indexOf('overrides');
/** How many times a callback may be handed on and still be followed. */
const MAX_FORWARDS = 4;
const MAX_HELD = 50_000;

const END_COLUMNS = 'channel, role, party, line, reason, kind, weight';

/** The edges of a list of symbols. An override is stored from the override to its base, and is a hop the other way. */
function edgesOf(near: string, far: string): string {
  const select = (from: string, to: string, test: string): string =>
    `SELECT ${from} AS near, ${to} AS other, kind, line, reason, inferred
     FROM json_each(?1) CROSS JOIN edges ON ${from} = value AND kind ${test} ${OVERRIDES}`;
  return `(${select(near, far, '!=')} UNION ALL ${select(far, near, '=')})`;
}
const STORED_EDGES = { out: edgesOf('source', 'target'), in: edgesOf('target', 'source') };

function storedHop(row: EdgeRow): Hop {
  const kind = LINK_KINDS[row[2]]!;
  const reason = row[4] ?? undefined;
  return kind === 'overrides'
    ? { kind: 'dispatches', other: row[1], line: 0, reason, isInferred: false }
    : { kind, other: row[1], line: row[3], reason, isInferred: row[5] === 1 };
}

function hopBetween(sender: EndRow, receiver: EndRow, other: number): Hop {
  const [, , , line, reason, kind, weight] = sender;
  const [, , , , givenReason, givenKind] = receiver;
  const joined = (LINK_KINDS[givenKind] ?? LINK_KINDS[kind] ?? 'dispatches') as Hop['kind'];
  return { kind: joined, other, line, reason: givenReason ?? reason ?? undefined, isInferred: weight === 0 };
}

/** Reads edges, making some from overrides and by joining the two ends of each channel. */
export class EdgeTable {
  readonly #database: Database;
  readonly #hops = { out: new Map<number, readonly Hop[]>(), in: new Map<number, readonly Hop[]>() };
  readonly #ends = { channel: new Map<number, EndRow[]>(), party: new Map<number, EndRow[]>() };

  constructor(database: Database) {
    this.#database = database;
  }

  /** In no particular order. */
  hops(symbol: number, direction: Direction): readonly Hop[] {
    if (!this.#hops[direction].has(symbol)) this.load([symbol], direction);
    return this.#hops[direction].get(symbol)!;
  }

  /** Reads the hops of many symbols with a few statements, which is several times quicker than one by one. */
  load(symbols: readonly number[], direction: Direction): void {
    const held = this.#hops[direction];
    if (held.size >= MAX_HELD) for (const map of [held, this.#ends.channel, this.#ends.party]) map.clear();
    const found = new Map(symbols.filter((symbol) => !held.has(symbol)).map((symbol) => [symbol, [] as Hop[]]));
    if (found.size === 0) return;
    const ids = [...found.keys()];
    this.#database
      .tuples<EdgeRow>('near, other, kind, line, reason, inferred', STORED_EDGES[direction], JSON.stringify(ids))
      .forEach((row) => found.get(row[0])!.push(storedHop(row)));
    this.#loadEnds('party', ids);
    const channels = ids.flatMap((id) => this.#ends.party.get(id)!.map((end) => end[0]));
    this.#loadEnds('channel', channels);
    if (direction === 'out') this.#loadEnds('party', channels);
    found.forEach((stored, symbol) => {
      held.set(symbol, stored.concat(direction === 'out' ? this.#receiversOf(symbol) : this.#sendersTo(symbol)));
    });
  }

  usesOf(symbols: readonly number[]): Map<number, Uses> {
    const isRouted = `max(source % ${SLOTS_PER_FILE}) >= ${FIRST_ROUTE_SLOT}`;
    const edges = 'edges WHERE target IN (SELECT value FROM json_each(?)) GROUP BY target';
    const source = `(SELECT target, count(*) AS count, ${isRouted} AS routed FROM ${edges})`;
    const rows = this.#database.tuples<[number, number, number]>(
      'target, count, routed',
      source,
      JSON.stringify(symbols),
    );
    return new Map(rows.map((row) => [row[0], { count: row[1], isRouted: row[2] === 1 }]));
  }

  /** Groups the stored edges that leave these files by `group`, and measures each group by `measure`. Both are SQL. */
  usage(files: readonly { id: number }[], group: string, measure: string): [group: number, measure: number][] {
    const first = `file.value * ${SLOTS_PER_FILE}`;
    const inFile = (column: string): string => `${column} BETWEEN ${first} AND ${first} + ${SLOTS_PER_FILE - 1}`;
    const edges = `json_each(?) AS file CROSS JOIN edges ON ${inFile('source')} WHERE NOT ${inFile('target')}`;
    const source = `(SELECT ${group} AS used, ${measure} AS amount FROM ${edges} GROUP BY used)`;
    return this.#database.tuples('used, amount', source, JSON.stringify(files.map(({ id }) => id)));
  }

  receiversOn(channel: string): number[] {
    return [...new Set(this.#receiving(wideHash(channel)).map(([, , party]) => party))];
  }

  /** The symbols to which a hop of this reason leads. */
  reachedFor(reason: string): number[] {
    const stored = this.#database.tuples<[number]>('target', 'edges WHERE reason = ?', reason).flat();
    const senders = this.#database
      .tuples<[number]>('party', `ends WHERE role = ${SENDS} AND reason = ?`, reason)
      .flat();
    const sent = [...new Set(senders)].flatMap((sender) => this.#receiversOf(sender));
    return [...new Set([...stored, ...sent.filter((hop) => hop.reason === reason).map(({ other }) => other)])];
  }

  #loadEnds(column: 'channel' | 'party', values: readonly number[]): void {
    const held = this.#ends[column];
    const found = new Map(values.filter((value) => !held.has(value)).map((value) => [value, [] as EndRow[]]));
    if (found.size === 0) return;
    const source = `json_each(?) CROSS JOIN ends ON ${column} = value`;
    this.#database
      .tuples<EndRow>(END_COLUMNS, source, JSON.stringify([...found.keys()]))
      .forEach((row) => found.get(column === 'channel' ? row[0] : row[2])!.push(row));
    found.forEach((ends, value) => held.set(value, ends));
  }

  #endsBy(column: 'channel' | 'party', value: number): EndRow[] {
    if (!this.#ends[column].has(value)) this.#loadEnds(column, [value]);
    return this.#ends[column].get(value)!;
  }

  /** The channels that are one or more forwards away, with or against their direction. */
  #beyond(channel: number, way: 'downstream' | 'upstream'): Set<number> {
    const reached = new Set<number>();
    let front = [channel];
    for (let step = 0; step < MAX_FORWARDS && front.length > 0; step++) {
      const ends = front.flatMap((current) => this.#endsBy(way === 'downstream' ? 'channel' : 'party', current));
      const next = ends
        .filter(([, role]) => role === FORWARDS)
        .map(([from, , into]) => (way === 'downstream' ? into : from));
      front = [...new Set(next)].filter((other) => !reached.has(other));
      for (const other of front) reached.add(other);
    }
    return reached;
  }

  /** A channel's own receivers, of the highest rank that it has. */
  #receiving(channel: number): EndRow[] {
    const ends = this.#endsBy('channel', channel).filter((end) => end[1] === RECEIVES);
    const highest = ends.reduce((rank, end) => Math.max(rank, end[6]), -Infinity);
    return ends.filter((end) => end[6] === highest);
  }

  #receiversOf(sender: number): Hop[] {
    return this.#endsBy('party', sender).flatMap((sending) => {
      const [channel, role] = sending;
      if (role !== SENDS) return [];
      const forwarded = [...this.#beyond(channel, 'upstream')]
        .flatMap((source) => this.#endsBy('channel', source))
        .filter((end) => end[1] === RECEIVES || end[1] === RECEIVES_IF_KEPT);
      const receivers = uniqueBy([...this.#receiving(channel), ...forwarded], ([, , party]) => party);
      return receivers.map((receiving) => hopBetween(sending, receiving, receiving[2]));
    });
  }

  #sendersTo(receiver: number): Hop[] {
    const heard = new Map<number, EndRow>();
    for (const receiving of this.#endsBy('party', receiver)) {
      const [channel, role] = receiving;
      if (role !== RECEIVES && role !== RECEIVES_IF_KEPT) continue;
      if (this.#receiving(channel).some(([, , party]) => party === receiver)) heard.set(channel, receiving);
      for (const further of this.#beyond(channel, 'downstream')) heard.set(further, receiving);
    }
    return [...heard].flatMap(([channel, receiving]) =>
      this.#endsBy('channel', channel)
        .filter(([, role]) => role === SENDS)
        .map((sending) => hopBetween(sending, receiving, sending[2])),
    );
  }
}
