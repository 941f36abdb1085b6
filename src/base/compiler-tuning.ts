let ownsProcess = false;

/** V8's settings hold for a whole process, so only Clew's own programs change them, and never the library. */
export function allowCompilerTuning(): void {
  ownsProcess = true;
}

/** Each thread has its own copy of this module, so a worker must be told what the thread that starts it knows. */
export function isCompilerTuningAllowed(): boolean {
  return ownsProcess;
}

/** Later versions have a quick middle tier and a larger young heap, and fare better as they are. */
const isOldV8 = process.versions.v8.startsWith('11.');

const LESS_INLINING = '--max-inlined-bytecode-size-cumulative=150';

/** After this, V8 refuses the compiled code that the build stored, so what is loaded later starts more slowly. */
function setFlags(...flags: string[]): void {
  if (ownsProcess) for (const flag of flags) process.getBuiltinModule('node:v8').setFlagsFromString(flag);
}

/**
 * Clew runs hundreds of functions a little each. By default V8 spends as much time optimising them as they take to run,
 * on the cores that the work needs. This has it inline less, start later, and collect alone and less often.
 */
export function tuneCompilerForAnswering(): void {
  if (isOldV8)
    setFlags('--interrupt-budget=500000', '--no-parallel-scavenge', '--semi-space-growth-factor=8', LESS_INLINING);
}

export function tuneCompilerForIndexing(): void {
  tuneCompilerForAnswering();
  // Left to itself, V8 lets a heap grow to four times what it holds.
  setFlags(LESS_INLINING, '--heap-growing-percent=70');
  if (isOldV8) setFlags('--no-allocation-site-pretenuring');
}

/** Has V8 optimise early and collect in parallel during `work`, which leaves it a core for that. */
export async function withEagerCompiler(work: () => Promise<void>): Promise<void> {
  if (isOldV8) setFlags('--interrupt-budget=130000', '--parallel-scavenge');
  try {
    await work();
  } finally {
    tuneCompilerForAnswering();
  }
}

/**
 * Compiles a WebAssembly module that V8 will optimise only after much use. By default one small file sets that off, and
 * the process can't end until it is done. The setting is put back, so that V8 still accepts the stored code.
 */
export function withLateWasmOptimiser<Module>(compile: () => Module): Module {
  if (isOldV8) setFlags('--wasm-tiering-budget=20000000');
  try {
    return compile();
  } finally {
    if (isOldV8) setFlags('--wasm-tiering-budget=1800000');
  }
}

/** Compiles a WebAssembly module that V8 will never optimise. In a user's program, it compiles as any other does. */
export function withoutWasmOptimiser<Module>(compile: () => Module): Module {
  // A module keeps the dynamic tiering that it was compiled with, and `tier-up` applies only to those without it.
  setFlags('--no-wasm-tier-up', '--no-wasm-dynamic-tiering');
  try {
    return compile();
  } finally {
    setFlags('--wasm-dynamic-tiering');
  }
}
