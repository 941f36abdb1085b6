import { expect, test, vi } from 'vitest';
import { indexPathOf } from './written-path.ts';

vi.mock('node:path', async (original) => (await original<typeof import('node:path')>()).win32);

test.each([
  [String.raw`C:\Work\shop\src\Pay.ts`, 'src/Pay.ts'],
  [String.raw`c:\work\SHOP\src\Pay.ts`, 'src/Pay.ts'],
  ['c:/Work/shop/src/Pay.ts', 'src/Pay.ts'],
  [String.raw`.\src\Pay.ts`, 'src/Pay.ts'],
  ['c:\\Work\\shop\\', ''],
  [String.raw`c:\Work\shop2\pay.ts`, 'c:/Work/shop2/pay.ts'],
  [String.raw`d:\Work\shop\pay.ts`, 'd:/Work/shop/pay.ts'],
])('on Windows, %s is "%s" to the index', (written, path) => {
  expect(indexPathOf(String.raw`C:\Work\shop`, written)).toBe(path);
});
