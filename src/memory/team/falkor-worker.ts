import { workerData } from 'node:worker_threads';
import { FalkorDB } from 'falkordb';
import { messageOf } from '../../base/errors.ts';
import type { JsonRow } from '../../cypher/json-rows.ts';
import type { Command, Order, Reply, WorkerSetUp } from './messages.ts';
import type { Durability } from './risks.ts';

const TICK_MS = 50;

const { port, signal } = workerData as WorkerSetUp;
let client: FalkorDB | undefined;
let isReplyOwed = true;
let clock: NodeJS.Timeout | undefined;

function send(reply: Reply): void {
  if (!isReplyOwed) return;
  isReplyOwed = false;
  clearInterval(clock);
  port.postMessage(reply);
  Atomics.store(signal, 0, 1);
  Atomics.notify(signal, 0);
}

function sendLoss(error: unknown): void {
  // A name with several addresses fails with one error for each, and no message of its own.
  send({ type: 'lost', reason: messageOf(error instanceof AggregateError ? error.errors[0] : error) });
}

/** It counts ticks, so that the time in which this thread is busy, or gets no processor, is not held against the server. */
function giveUpAfter(waitMs: number): void {
  let left = waitMs;
  clock = setInterval(() => {
    if ((left -= TICK_MS) <= 0) send({ type: 'lost', reason: 'it does not answer', isStillAwaited: true });
  }, TICK_MS);
}

async function isConnected(): Promise<boolean> {
  return (await client?.connection)?.isOpen ?? false;
}

async function disconnect(): Promise<Reply> {
  client?.off('error', sendLoss).on('error', () => {
    // Nothing waits on this connection any more.
  });
  if (await isConnected()) await client!.close();
  client = undefined;
  return { type: 'idle' };
}

async function durabilityOf(server: FalkorDB): Promise<Durability> {
  const connection = await server.connection;
  // CONFIG is often closed to ordinary users, who may still use their graph.
  const fsync = connection.configGet('appendfsync').catch(() => undefined);
  const [info, config] = await Promise.all([connection.info().then(String), fsync]);
  return {
    hasAppendOnlyFile: info.includes('aof_enabled:1'),
    appendFsync: config?.['appendfsync']?.toString(),
    evictionPolicy: /^maxmemory_policy:(\S+)/m.exec(info)?.[1],
  };
}

async function connect(url: string): Promise<Reply> {
  await disconnect();
  // The client must never send a command again by itself: only the caller knows whether that is safe.
  // Its types leave these two options out, but it hands them on.
  const options = { url, socket: { noDelay: true, reconnectStrategy: false }, disableOfflineQueue: true };
  client = (await FalkorDB.connect(options)).on('error', sendLoss);
  return { type: 'connected', durability: await durabilityOf(client) };
}

async function run(command: Command): Promise<JsonRow[]> {
  const graph = client!.selectGraph(command.graph);
  if (command.type === 'delete') return graph.delete().then(() => []);
  const { type, text } = command;
  return (await (type === 'read' ? graph.roQuery<JsonRow>(text) : graph.query<JsonRow>(text))).data ?? [];
}

port.on('message', async ({ request, waitMs }: Order) => {
  isReplyOwed = true;
  giveUpAfter(waitMs);
  try {
    if (request.type === 'connect') send(await connect(request.url));
    else if (request.type === 'disconnect') send(await disconnect());
    else send({ type: 'rows', rows: await run(request) });
  } catch (error) {
    if (await isConnected()) send({ type: 'refused', reason: messageOf(error) });
    else sendLoss(error);
  }
});

// While it connects, the client emits its socket's errors before anyone can listen for them.
process.on('uncaughtException', sendLoss);
send({ type: 'idle' });
