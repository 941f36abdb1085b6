/** Questions are embedded in a child process, so that native code can't take a server down, nor keep its memory. */
import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { builtFile } from '../base/package-files.ts';
import type { ModelPlace } from './setup.ts';

export interface Request {
  id: number;
  text: string;
}

export type Reply = { id: number; vector: number[] } | { id: number; failure: string };

const IDLE_MS = 300_000;
const PATIENCE_MS = 20_000;

/** Ends when it has long been idle, when the model fails, and with its parent. */
export class QuestionProcess {
  isEnded: boolean = false;
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  readonly #idle = setTimeout(() => this.end(), IDLE_MS).unref();
  #lastId = 0;

  constructor(place: ModelPlace) {
    const options: SpawnOptions = { stdio: ['ignore', 'ignore', 'ignore', 'ipc'], windowsHide: true };
    this.#child = spawn(process.execPath, [builtFile('question-worker.js'), place.runtime, place.model], options)
      .on('message', (reply: Reply) =>
        'vector' in reply ? this.#waiting.get(reply.id)?.(reply) : this.end(reply.failure),
      )
      .on('error', ({ message }) => this.end(message))
      .on('exit', () => this.end());
    this.#child.unref();
    this.#child.channel?.unref();
  }

  async embed(text: string): Promise<Float32Array> {
    const id = ++this.#lastId;
    this.#idle.refresh();
    // This timer is also what keeps a command's process alive for the reply.
    const timer = setTimeout(() => this.end(`it took more than ${PATIENCE_MS / 1000} s`), PATIENCE_MS);
    const reply = await new Promise<Reply>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#child.send({ id, text } satisfies Request);
    });
    clearTimeout(timer);
    this.#waiting.delete(id);
    if ('failure' in reply) throw new Error(`The model doesn't run: ${reply.failure.split('\n')[0]}.`);
    return Float32Array.from(reply.vector);
  }

  end(failure = 'its process ended'): void {
    this.isEnded = true;
    clearTimeout(this.#idle);
    this.#child.kill();
    for (const [id, resolve] of this.#waiting) resolve({ id, failure });
  }
}
