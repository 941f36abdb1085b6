// The ways to name a snapshot: its URI, its commit's number, the start of its hash, or a date.
import { ClewError } from '../../../base/errors.ts';
import type { Database, SqlValue } from '../../../base/sqlite.ts';
import { excerpt } from '../../../cypher/errors.ts';
import { COMMIT_COLUMNS, URI_PREFIX, type Commit } from './commit-log.ts';

const NUMBER = /^(?:0|[1-9]\d{0,14})$/;
const HASH_START = /^[\da-f]{4,64}$/i;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;
const ADVICE = '"clew graph snapshots" lists those that can be read.';

type Found = Commit & { baseSeq: number };

function commitsWhere(database: Database, condition: string, ...values: SqlValue[]): Found[] {
  const sql = `SELECT ${COMMIT_COLUMNS}, (SELECT seq FROM base) AS baseSeq FROM commits WHERE ${condition}`;
  return database.all<Found>(sql, ...values);
}

/** A day stands for its end, and a time without an offset is local. */
function timeOf(pin: string): number | undefined {
  const [, day, time = '23:59:59.999', offset = ''] = DATE.exec(pin) ?? [];
  // `Date` would take 30 February for a day in March.
  if (day === undefined || !new Date(day).toJSON()?.startsWith(day)) return undefined;
  const instant = Date.parse(`${day}T${time}${offset.toUpperCase()}`);
  return Number.isNaN(instant) ? undefined : instant;
}

function find(database: Database, pin: string): Found | undefined {
  const isNumber = NUMBER.test(pin);
  const [numbered] = isNumber ? commitsWhere(database, 'seq = ?', Number(pin)) : [];
  if (numbered) return numbered;

  const hash = pin.startsWith(URI_PREFIX) ? pin.slice(URI_PREFIX.length) : pin;
  if (HASH_START.test(hash)) {
    const [commit, other] = commitsWhere(database, "hash >= ?1 AND hash < ?1 || 'g' LIMIT 2", hash.toLowerCase());
    if (!other) return commit;
    throw new ClewError('CONFLICT', `The hashes of several snapshots start with ${hash}. Give more digits.`);
  }
  if (isNumber) return undefined;

  const time = timeOf(pin);
  if (time !== undefined) return commitsWhere(database, 'time <= ? ORDER BY seq DESC LIMIT 1', time)[0];
  const forms = "a commit's number, 4 or more digits of its hash, or a date such as 2026-01-31 or 2026-01-31T14:00";
  throw new ClewError('INVALID_ARGUMENT', `${excerpt(pin)} is not a snapshot. Pass a snapshot_id, ${forms}.`);
}

export function commitAt(database: Database, pin: string): Commit {
  const commit = find(database, pin);
  const name = DATE.test(pin) ? `as of ${pin}` : pin;
  if (!commit) throw new ClewError('SNAPSHOT_UNKNOWN', `This graph has no snapshot ${name}. ${ADVICE}`);
  if (commit.seq >= commit.baseSeq) return commit;
  throw new ClewError('SNAPSHOT_COMPACTED', `The snapshot ${name} was compacted away. ${ADVICE}`);
}
