import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedLines } from './changed-lines.ts';

test('lines that were changed, added and removed are found apart', () => {
  expect(changedLines([...'abcdef'], [...'aXcdYe'])).toEqual([
    { before: [2, 2], after: [2, 2] },
    { before: [5, 4], after: [5, 5] },
    { before: [6, 6], after: [7, 6] },
  ]);
});

test('applying the hunks to the old text gives the new one', () => {
  const text = fc.array(fc.constantFrom(...'abcdefgh}}'), { maxLength: 30 });
  const property = fc.property(text, text, (before, after) => {
    const patched = [...before];
    for (const hunk of changedLines(before, after).toReversed()) {
      const added = after.slice(hunk.after[0] - 1, hunk.after[1]);
      patched.splice(hunk.before[0] - 1, hunk.before[1] - hunk.before[0] + 1, ...added);
    }
    expect(patched).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
