import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchTree } from '../../../../test/support/scratch-tree.ts';
import { supervise } from '../../../base/checkpoint.ts';
import type { Memory } from '../../../index.ts';

export const fileWith = (content: string | Uint8Array) => join(scratchTree({ data: content }), 'data');

export const exportOf = async (memory: Memory, routing = false) =>
  fileWith((await memory.export({ routing })).join('\n'));

/** Collects the warnings until the test ends. */
export function warningsOfTest(): string[] {
  const warnings: string[] = [];
  supervise({ onWarning: (message) => warnings.push(message) });
  onTestFinished(() => supervise({}));
  return warnings;
}
