/** Brings a model's files from the hub or from a folder. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { checkpoint, reportProgress, warn } from '../base/checkpoint.ts';
import { ClewError, messageOf } from '../base/errors.ts';
import { MODEL_FILES } from './model.ts';

/** What everyone gets is pinned, and checked by the hash of its files. */
export const DEFAULT_MODEL = {
  name: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  id: '5d3139ba2516bac91dd0b8598d6890e1',
};

const HUB = 'https://huggingface.co';
const TIMEOUT_MS = 1_800_000;
const MEGABYTE = 1_000_000;
/** Where a model may keep each file, the best place first. */
const PLACES: Record<keyof typeof MODEL_FILES, string[]> = {
  tokenizerConfig: ['tokenizer_config.json'],
  tokenizer: ['tokenizer.json'],
  weights: ['onnx/model_quantized.onnx', 'model_quantized.onnx', 'onnx/model.onnx', 'model.onnx'],
  pooling: ['1_Pooling/config.json'],
};

type Reader = (path: string) => Promise<Uint8Array | undefined>;

export const withoutCredentials = (text: string): string => text.replace(/(?<=\/\/)[^\s/]*@/g, '');

async function download(url: string, path: string): Promise<Uint8Array | undefined> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  // The hub answers for a model that doesn't exist as for a private one.
  if ([401, 403, 404].includes(response.status)) return void (await response.body?.cancel());
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const total = Math.round(Number(response.headers.get('content-length')) / MEGABYTE);
  if (total > 1) warn(`Its ${path} has ${total} MB.`);
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of response.body) {
    parts.push(part);
    reportProgress('Downloading, in MB', Math.floor((size += part.length) / MEGABYTE), total);
  }
  return Buffer.concat(parts);
}

function hubReader(name: string): Reader {
  const hub = (process.env['HF_ENDPOINT'] || HUB).replace(/\/+$/, '');
  const revision = name === DEFAULT_MODEL.name ? DEFAULT_MODEL.revision : 'main';
  warn(`Downloading the model ${name} from ${withoutCredentials(hub)}`);
  return (path) =>
    download(`${hub}/${name}/resolve/${revision}/${path}`, path).catch((error: Error) => {
      const what = withoutCredentials(
        `${path} could not be downloaded from ${hub} (${messageOf(error.cause ?? error)})`,
      );
      throw new ClewError('UNREACHABLE', `${what}. Try again, or give a folder that holds the model.`);
    });
}

function folderReader(folder: string): Reader {
  return async (path) => (existsSync(join(folder, path)) ? readFileSync(join(folder, path)) : undefined);
}

/** `model` is a folder's absolute path, or a name on the hub. Returns the hash of the files that it put in `into`. */
export async function fetchModel(model: string, into: string): Promise<string> {
  const read = isAbsolute(model) ? folderReader(model) : hubReader(model);
  const hash = createHash('sha256');
  mkdirSync(into);
  for (const [part, paths] of Object.entries(PLACES) as [keyof typeof PLACES, string[]][]) {
    checkpoint();
    let content: Uint8Array | undefined;
    for (const path of paths) content ??= await read(path);
    if (content) {
      writeFileSync(join(into, MODEL_FILES[part]), content);
      hash.update(content);
    } else if (part !== 'pooling') {
      const remedy = `Give a public embedding model in ONNX form, such as ${DEFAULT_MODEL.name}, or a folder with one.`;
      throw new ClewError('NOT_FOUND', `${model} has no ${paths.at(-1)}. ${remedy}`);
    }
  }
  const id = hash.digest('hex').slice(0, 32);
  if (model !== DEFAULT_MODEL.name || id === DEFAULT_MODEL.id) return id;
  throw new ClewError(
    'UNREACHABLE',
    `The files of ${model} are not the published ones. Check HF_ENDPOINT, and try again.`,
  );
}
