import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { plainLoops } from './scripts/plain-loops.mjs';
import { buildConstants } from './scripts/sources.mjs';

export default defineConfig({
  define: buildConstants(),
  plugins: [plainLoops],
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    // Whatever the developer's own .env file says, no test may write to a real team's server.
    env: { CLEW_FALKOR_URL: 'off' },
    globalSetup: 'scripts/set-up.mjs',
    setupFiles: 'test/support/own-process.ts',
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
