// The process that store/own-process.ts starts.
import { allowCompilerTuning } from '../base/compiler-tuning.ts';
import type { Errand } from './store/own-process.ts';
import { scanFile } from './store/scan-file.ts';
import { declaredIn } from './usage/change.ts';

const TASKS = { scanFile, declaredIn };

allowCompilerTuning();
process.on('message', async ({ task, args }: Errand) => {
  const result = await TASKS[task](...args);
  if (process.connected) process.send!({ result });
});
