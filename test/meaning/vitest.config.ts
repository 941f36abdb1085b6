import { defineConfig } from 'vitest/config';
import { ROOT } from '../../scripts/sources.mjs';
import local from '../../vitest.config.ts';

/** These download the default model and its runtimes, so `npm test` leaves them out. */
export default defineConfig({
  ...local,
  root: ROOT,
  test: { ...local.test, include: ['test/meaning/*.online.ts'], testTimeout: 300_000, hookTimeout: 300_000 },
});
