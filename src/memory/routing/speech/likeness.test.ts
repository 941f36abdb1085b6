import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formOf, likeness, Lookalikes } from './likeness.ts';

test('likeness is the mean of spelling and sound', () => {
  expect(likeness(formOf('zivil'), formOf('rivvl'))).toBeCloseTo((3 / 5 + 2 / 3) / 2);
});

test('a character beyond the basic plane counts once', () => {
  expect(likeness(formOf('𠮷野家'), formOf('吉野家'))).toBeCloseTo(2 / 3);
});

test('ruling pairs out early loses none that is alike', () => {
  const form = fc.stringMatching(/^(?:[abdel]{1,8}|[ab2订]{1,6})$/).map(formOf);
  fc.assert(
    fc.property(form, fc.array(form, { minLength: 30 }), fc.constantFrom(0.6, 0.7, 0.8), (heard, forms, bound) => {
      const floor = bound - 1e-9;
      const found = new Lookalikes(forms.map((each) => ({ form: each }))).of(heard, floor);
      return found.length === forms.filter((each) => likeness(heard, each) >= floor).length;
    }),
    { numRuns: 500 },
  );
});
