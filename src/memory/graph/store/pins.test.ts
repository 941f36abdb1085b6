import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchMemory, valuesOf } from '../../../../test/support/scratch-memory.ts';
import { groupBy } from '../../../base/collections.ts';

const hashOf = (uri: string) => uri.slice(-64);

test("a snapshot is named by its commit's number, the start of its hash, or a date", async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const memory = await scratchMemory();
  const uris = [];
  for (const time of ['2026-01-30T09:00', '2026-01-31T09:00', '2026-01-31T23:30', '2026-02-01T00:00']) {
    vi.setSystemTime(new Date(time));
    uris.push((await memory.writeQuery('CREATE ()')).snapshot_id);
  }
  const countAt = async (snapshotUri: string) =>
    (await valuesOf(memory, 'MATCH (n) RETURN count(n)', { snapshotUri }))[0]![0];
  const pins = ['0', '3', hashOf(uris[1]!).slice(0, 7), uris[0]!.slice(0, 26), '2026-01-31', '2026-01-31 09:00'];
  expect(await Promise.all(pins.map(countAt))).toEqual([0, 3, 2, 1, 3, 2]);
  expect(await countAt(new Date('2026-01-31T08:59').toISOString())).toBe(1);
  expect(await memory.readQuery('RETURN 1', { snapshotUri: '2' })).toMatchObject({ snapshot_id: uris[1] });

  await memory.compact(2);
  const refusals = {
    SNAPSHOT_COMPACTED: ['2', '2026-01-30'],
    SNAPSHOT_UNKNOWN: ['5', 'abcdef012345', '2025-12-31'],
    INVALID_ARGUMENT: ['', 'abc', '-1', '2026-02-30', '2026-13-01', '2026-01-31T25:00', '01/02/2026'],
  };
  for (const [code, bad] of Object.entries(refusals)) {
    for (const pin of bad) await expect(countAt(pin), pin).rejects.toMatchObject({ code });
  }
});

test('the start that two hashes share is refused', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const memory = await scratchMemory();
  const starts: string[] = [];
  const shared = () => [...groupBy(starts, String)].find(([, same]) => same.length > 1)?.[0];
  while (!shared()) starts.push((await memory.writeQuery('CREATE ()')).snapshot_id.slice(0, -60));
  await expect(memory.readQuery('RETURN 1', { snapshotUri: shared()! })).rejects.toMatchObject({ code: 'CONFLICT' });
});
