import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchTree } from '../../../test/support/scratch-tree.ts';
import { gitOutput } from './run-git.ts';

// In Codex's sandbox, the input of a socket never ends.
test.skipIf(process.platform === 'win32')('git gets all its input through a pipe, and never waits on a socket', () => {
  const folder = scratchTree();
  writeFileSync(join(folder, 'git'), '#!/bin/sh\n[ -S /dev/stdin ] && exit 2\ncat\n', { mode: 0o755 });
  vi.stubEnv('PATH', folder + delimiter + process.env['PATH']);
  onTestFinished(() => void vi.unstubAllEnvs());
  const input = 'größe $HOME\0'.repeat(50_000);
  expect(gitOutput(folder, ['check-ignore'], input) === input).toBe(true);
  expect(gitOutput(folder, ['ls-files'])).toBe('');
});
