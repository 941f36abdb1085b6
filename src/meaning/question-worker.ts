/** The process that `question-process.ts` starts. It turns each text that it is sent into a vector. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../base/errors.ts';
import { type Embed, loadModel, MODEL_FILES } from './model.ts';
import type { Reply, Request } from './question-process.ts';

const [runtime, model] = process.argv.slice(2) as [string, string];
let loading: Promise<Embed> | undefined;

async function replyTo({ id, text }: Request): Promise<Reply> {
  try {
    const embed = await (loading ??= loadModel({ runtime, model }));
    return { id, vector: [...(await embed(text))] };
  } catch (error) {
    return { id, failure: messageOf(error) };
  }
}

process.on('message', async (request: Request) => process.send!(await replyTo(request)));
// After `clew meaning off`, a server must not keep the model in memory.
setInterval(() => existsSync(join(model, MODEL_FILES.tokenizer)) || process.exit(), 1000).unref();
