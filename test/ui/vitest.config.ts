import { defineConfig } from 'vitest/config';
import config from '../../vitest.config.ts';

/** The tests that need a browser, which `npm test` leaves out. */
export default defineConfig({
  ...config,
  test: {
    ...config.test,
    include: ['test/ui/*.browser.ts'],
    maxWorkers: 2,
    expect: { poll: { timeout: 20_000 } },
  },
});
