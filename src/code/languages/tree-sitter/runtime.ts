import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { Language, Parser } from 'web-tree-sitter';
import { withoutWasmOptimiser } from '../../../base/compiler-tuning.ts';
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
};

/** The sizes that web-tree-sitter would choose itself: 32 MB, growing to 2 GB. */
const HEAP_PAGES = { initial: 512, maximum: 32_768 };

/**
 * A grammar's lexer is a single function. A huge one takes V8 up to minutes to optimise, and the process can't end
 * until it has. So only these are optimised, whose lexers are small and whose projects are large.
 */
const OPTIMISED: ReadonlySet<GrammarName> = new Set(['c_sharp', 'dart', 'go', 'java', 'php', 'ruby', 'rust']);

let started: Promise<Heap> | undefined;

async function start(): Promise<Heap> {
  const wasmMemory = new WebAssembly.Memory(HEAP_PAGES);
  await Parser.init({ wasmMemory });
  return wasmMemory;
}

function compile(name: GrammarName): object {
  const bytes = brotliDecompressSync(readFileSync(builtFile('grammars', `${name}.wasm.br`)), { chunkSize: 1 << 20 });
  const compileBytes = (): object => new WebAssembly.Module(bytes);
  return OPTIMISED.has(name) ? compileBytes() : withoutWasmOptimiser(compileBytes);
}

/** Loads a grammar into this thread's tree-sitter, whose heap all grammars share. */
export async function loadGrammar(name: GrammarName): Promise<{ language: Language; heap: Heap }> {
  const heap = await (started ??= start());
  return { language: Language.loadSync(compile(name)), heap };
}
