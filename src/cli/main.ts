import { allowCompilerTuning } from '../base/compiler-tuning.ts';
import { runCommandLine } from './program.ts';
import { needsRelaunch, relaunch } from './relaunch.ts';

allowCompilerTuning();
if (needsRelaunch()) relaunch();
else void runCommandLine(process.argv.slice(2));
