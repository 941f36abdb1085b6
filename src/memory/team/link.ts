import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { builtFile } from '../../base/package-files.ts';
import type { Order, Reply, Request, WorkerSetUp } from './messages.ts';

/** The thread times the server itself. If it takes this much longer still, it has died. */
const THREAD_WAIT_MS = 30_000;
const DISCONNECT_WAIT_MS = 500;
const MAX_SPARE_LINKS = 2;

/**
 * A connection whose requests block, as SQLite's do, so that all that is built on a graph store works unchanged on a
 * team's. The socket and the FalkorDB client live in a thread of their own, which never keeps the process alive.
 */
export class Link {
  isOpen: boolean = true;
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #signal = new Int32Array(new SharedArrayBuffer(4));

  constructor() {
    const { port1, port2 } = new MessageChannel();
    const workerData: WorkerSetUp = { port: port2, signal: this.#signal };
    this.#port = port1;
    this.#worker = new Worker(builtFile('falkor-worker.js'), { workerData, transferList: [port2], execArgv: [] });
    this.#worker.unref();
    if (this.#receive(THREAD_WAIT_MS).type !== 'idle') throw new Error('The FalkorDB client did not start.');
  }

  /** With no reply in time, the link closes, so that a late one is never taken for another's. */
  send(request: Request, waitMs: number): Reply {
    Atomics.store(this.#signal, 0, 0);
    this.#port.postMessage({ request, waitMs } satisfies Order);
    const reply = this.#receive(waitMs + THREAD_WAIT_MS);
    if (reply.type === 'lost' && reply.isStillAwaited) this.close();
    return reply;
  }

  close(): void {
    this.isOpen = false;
    this.#port.close();
    void this.#worker.terminate();
  }

  #receive(waitMs: number): Reply {
    const deadline = performance.now() + waitMs;
    // The notice of the last reply can come late, and wake this wait for nothing.
    while (Atomics.load(this.#signal, 0) === 0 && performance.now() < deadline) {
      Atomics.wait(this.#signal, 0, 0, deadline - performance.now());
    }
    if (Atomics.load(this.#signal, 0) === 1) return receiveMessageOnPort(this.#port)!.message as Reply;
    return { type: 'lost', reason: 'its client has stopped', isStillAwaited: true };
  }
}

/** Loading the client takes far longer than connecting, and a program may open one memory after another. */
const spareLinks: Link[] = [];

export function takeLink(): Link {
  return spareLinks.pop() ?? new Link();
}

export function releaseLink(link: Link): void {
  if (!link.isOpen) return;
  const isWanted = spareLinks.length < MAX_SPARE_LINKS;
  if (isWanted && link.send({ type: 'disconnect' }, DISCONNECT_WAIT_MS).type === 'idle') spareLinks.push(link);
  else link.close();
}
