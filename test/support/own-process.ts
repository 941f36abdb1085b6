// Tests run in processes of their own, and would otherwise wait for V8 to optimise the largest grammars.
import { allowCompilerTuning } from '../../src/base/compiler-tuning.ts';

allowCompilerTuning();
