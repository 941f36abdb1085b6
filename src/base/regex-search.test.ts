import { expect, test, vi } from 'vitest';
import { searchTexts } from './regex-search.ts';

test('says which texts match, also with a sticky expression', () => {
  expect([...searchTexts(/a/y, ['a', 'a', 'ba'], () => {})]).toEqual([1, 1, 0]);
});

test('a search that backtracks without end stops when the check throws', () => {
  let checks = 0;
  const check = () => {
    if (++checks === 8) throw new Error('stopped');
  };
  expect(() => searchTexts(/^(a+)+$/, [`${'a'.repeat(80)}!`], check)).toThrow('stopped');
});

test('a search that outlasts its trial still gives its answer', () => {
  const timeOut = () => {
    throw Object.assign(new Error('too long'), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });
  };
  const trial = vi
    .spyOn(process.getBuiltinModule('node:vm').Script.prototype, 'runInContext')
    .mockImplementationOnce(timeOut);
  expect([...searchTexts(/^b/i, ['ab', 'B'], () => {})]).toEqual([0, 1]);
  expect(trial).toHaveBeenCalledOnce();
});
