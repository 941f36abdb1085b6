/** Runs an embedding model in this process, on one core, with the runtime that `clew meaning on` installed. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ModelPlace } from './setup.ts';

export const MODEL_FILES = {
  weights: 'model.onnx',
  tokenizer: 'tokenizer.json',
  tokenizerConfig: 'tokenizer_config.json',
  pooling: 'pooling.json',
} as const;

export const NATIVE_RUNTIME = 'onnxruntime-node';
/** The same in WebAssembly, which is a few times slower. */
export const PORTABLE_RUNTIME = 'onnxruntime-web';

/** Small models were trained on texts of this length, and time grows with it. */
const MAX_TOKENS = 128;
const MAX_CHARACTERS = 10 * MAX_TOKENS;

interface Tensor {
  dims: readonly number[];
  data: Float32Array;
}

interface Session {
  inputNames: readonly string[];
  outputNames: readonly string[];
  run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
}

interface Runtime {
  env: { wasm: { numThreads?: number } };
  InferenceSession: { create(file: string, options: object): Promise<Session> };
  Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => Tensor;
}

interface Tokenizers {
  Tokenizer: new (tokenizer: unknown, config: unknown) => { encode(text: string): { ids: number[] } };
}

/** Its vectors have the length 1. */
export type Embed = (text: string) => Promise<Float32Array>;

/** The sum of the tokens' vectors, or the first of them, scaled to the length 1. */
function pooled({ dims, data }: Tensor, takesFirst: boolean): Float32Array {
  const width = dims.at(-1)!;
  const sum = new Float32Array(width);
  for (let i = 0; i < (takesFirst ? width : data.length); i++) sum[i % width]! += data[i]!;
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}

export async function loadModel({ runtime, model }: ModelPlace): Promise<Embed> {
  const load = createRequire(join(runtime, 'package.json'));
  const installed = NATIVE_RUNTIME in load('./package.json').dependencies ? NATIVE_RUNTIME : PORTABLE_RUNTIME;
  const { env, InferenceSession, Tensor } = load(installed) as Runtime;
  env.wasm.numThreads = 1;
  const { Tokenizer } = load('@huggingface/tokenizers') as Tokenizers;
  const json = (name: string): Record<string, unknown> => JSON.parse(readFileSync(join(model, name), 'utf8'));
  const tokenizer = new Tokenizer(json(MODEL_FILES.tokenizer), json(MODEL_FILES.tokenizerConfig));
  const takesFirst =
    existsSync(join(model, MODEL_FILES.pooling)) && json(MODEL_FILES.pooling)['pooling_mode_cls_token'] === true;
  const session = await InferenceSession.create(join(model, MODEL_FILES.weights), { intraOpNumThreads: 1 });
  const output = session.outputNames.find((name) => name === 'sentence_embedding') ?? session.outputNames[0]!;

  // One text at a time: in a batch, a quantised model's vector for a text depends on the others.
  return async (text) => {
    const all = tokenizer.encode(text.slice(0, MAX_CHARACTERS)).ids;
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), all.at(-1)!] : all;
    const inputs = session.inputNames.map((name) => {
      const values = ids.map((id) => BigInt(name === 'input_ids' ? id : name === 'attention_mask'));
      return [name, new Tensor('int64', BigInt64Array.from(values), [1, ids.length])];
    });
    return pooled((await session.run(Object.fromEntries(inputs)))[output]!, takesFirst);
  };
}
