import { getOrCreate, uniqueBy } from '../../base/collections.ts';
import { wideHash } from '../../base/hash.ts';
import type { Database } from '../../base/sqlite.ts';
import { END_ROLES, LINK_KINDS } from '../linker/links.ts';
import type { EdgeKind } from './graph-types.ts';
import { SLOTS_PER_FILE } from './schema.ts';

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

type EdgeRow = [other: number, kind: number, line: number, reason: string | null, inferred: number];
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
    const held = this.#hops[direction];
    if (held.size >= MAX_HELD) for (const map of [held, this.#ends.channel, this.#ends.party]) map.clear();
    return getOrCreate(held, symbol, () => [
      ...this.#stored(symbol, direction),
      ...(direction === 'out' ? this.#receiversOf(symbol) : this.#sendersTo(symbol)),
    ]);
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

  #stored(symbol: number, direction: Direction): Hop[] {
    const [near, far] = direction === 'out' ? ['source', 'target'] : ['target', 'source'];
    const select = (from: string, to: string, test: string): string =>
      `SELECT ${to} AS other, kind, line, reason, inferred FROM edges WHERE ${from} = ? AND kind ${test} ${OVERRIDES}`;
    const source = `(${select(near, far, '!=')} UNION ALL ${select(far, near, '=')})`;
    return this.#database
      .tuples<EdgeRow>('other, kind, line, reason, inferred', source, symbol, symbol)
      .map(([other, code, line, reason, inferred]) => {
        const kind = LINK_KINDS[code]!;
        return kind === 'overrides'
          ? { kind: 'dispatches', other, line: 0, reason: reason ?? undefined, isInferred: false }
          : { kind, other, line, reason: reason ?? undefined, isInferred: inferred === 1 };
      });
  }

  #endsBy(column: 'channel' | 'party', value: number): EndRow[] {
    return getOrCreate(this.#ends[column], value, () =>
      this.#database.tuples<EndRow>(
        'channel, role, party, line, reason, kind, weight',
        `ends WHERE ${column} = ?`,
        value,
      ),
    );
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
