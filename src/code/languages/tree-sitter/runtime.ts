import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { brotliDecompressSync } from 'node:zlib';
import { Language, Parser } from 'web-tree-sitter';
import { isAddressSpaceLimited, SMALL_WASM_FLAG } from '../../../base/address-space.ts';
import { withLateWasmOptimiser, withoutWasmOptimiser } from '../../../base/compiler-tuning.ts';
import { ClewError } from '../../../base/errors.ts';
import { builtFile } from '../../../base/package-files.ts';

/** A key of `scripts/grammars.json`. */
export type GrammarName = string;

export interface Heap {
  /** Replaced whenever the heap grows. */
  readonly buffer: ArrayBuffer;
}

/** Node's type declarations leave WebAssembly to the DOM's. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => Heap;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => object;
};

const RUNTIME_FILE = 'web-tree-sitter/web-tree-sitter.wasm';

/** The sizes that web-tree-sitter would choose itself: 32 MB, growing to 2 GB. */
const HEAP_PAGES = { initial: 512, maximum: 32_768 };
/** A heap's whole range is reserved at once, on each thread. These 512 MB hold the tree of the largest file. */
const SMALL_HEAP_PAGES = { ...HEAP_PAGES, maximum: 8192 };

/**
 * A grammar's lexer is a single function. A huge one takes V8 up to minutes to optimise, and the process can't end
 * until it has. So only these are optimised, whose lexers are small and whose projects are large.
 */
const OPTIMISED: ReadonlySet<GrammarName> = new Set(['c_sharp', 'dart', 'go', 'java', 'php', 'ruby', 'rust']);

let started: Promise<Heap> | undefined;

function newHeap(): Heap {
  if (!isAddressSpaceLimited()) return new WebAssembly.Memory(HEAP_PAGES);
  try {
    return new WebAssembly.Memory(SMALL_HEAP_PAGES);
  } catch (cause) {
    const remedy = `Raise it, or start Node with NODE_OPTIONS=${SMALL_WASM_FLAG}.`;
    throw new ClewError('LIMIT', `The parser has no room under "ulimit -v". ${remedy}`, {}, { cause });
  }
}

async function start(): Promise<Heap> {
  const wasmMemory = newHeap();
  const bytes = readFileSync(createRequire(import.meta.url).resolve(RUNTIME_FILE));
  const runtime = withLateWasmOptimiser(() => new WebAssembly.Module(bytes));
  // Left to itself, tree-sitter has other threads read and compile this, and a short command waits 10 ms for them.
  const instantiateWasm = (imports: object, receive: (instance: object, module: object) => void): void =>
    receive(new WebAssembly.Instance(runtime, imports), runtime);
  await Parser.init({ wasmMemory, instantiateWasm });
  return wasmMemory;
}

function compile(name: GrammarName): object {
  const bytes = brotliDecompressSync(readFileSync(builtFile('grammars', `${name}.wasm.br`)), { chunkSize: 1 << 20 });
  const compileBytes = (): object => new WebAssembly.Module(bytes);
  return OPTIMISED.has(name) ? withLateWasmOptimiser(compileBytes) : withoutWasmOptimiser(compileBytes);
}

/** Loads a grammar into this thread's tree-sitter, whose heap all grammars share. */
export async function loadGrammar(name: GrammarName): Promise<{ language: Language; heap: Heap }> {
  const heap = await (started ??= start());
  return { language: Language.loadSync(compile(name)), heap };
}
