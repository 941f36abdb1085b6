import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { checkpoint, supervise, type Progress } from '../base/checkpoint.ts';
import { allowCompilerTuning, tuneCompilerForAnswering } from '../base/compiler-tuning.ts';
import type { Project } from '../code/project.ts';
import { Context } from '../operations/context.ts';
import { CODE_MODULE, GRAPH_MODULE, toolNamed } from '../operations/modules.ts';
import { failureReply, toolText, uncutReply, type Reply } from '../operations/reply.ts';
import { Resources } from '../operations/resources.ts';
import { applyPersistence } from '../operations/settings.ts';
import { Stop, type FromWorker, type Job, type Outcome, type ToWorker, type WorkerSetUp } from './jobs.ts';
import { Tenants } from './tenants.ts';

const PROGRESS_INTERVAL_MS = 200;

const port = parentPort as MessagePort;
const { settings, stopFlag } = workerData as WorkerSetUp;
allowCompilerTuning();
applyPersistence(settings);
const resources = new Resources(settings);
const tenants = new Tenants(resources);
const reportedFolders = new WeakMap<Project, readonly string[]>();
let nextProgress = 0;
/** Tuning waits until the code that answers is loaded. A server for many clients goes without, since it starts more threads. */
let isTuned = settings.isRemote;

function send(message: FromWorker): void {
  port.postMessage(message);
}

function sendProgress(progress: Progress): void {
  if (Atomics.load(stopFlag, 0) === Stop.Everything) checkpoint();
  if (Date.now() < nextProgress) return;
  nextProgress = Date.now() + PROGRESS_INTERVAL_MS;
  send({ type: 'progress', progress });
}

function foldersIfChanged(project: Project): readonly string[] | undefined {
  const { folders } = project;
  const reported = reportedFolders.get(project);
  if (reported?.length === folders.length && reported.every((folder, at) => folder === folders[at])) return undefined;
  reportedFolders.set(project, folders);
  return folders;
}

async function replyTo(call: Exclude<Job['call'], 'folders'>, context: Context): Promise<Reply> {
  let module = CODE_MODULE;
  try {
    if (call === 'heartbeat') {
      await (await import('../operations/team/heartbeat.ts')).beat(context);
      return { text: '', isError: false };
    }
    if (call === 'refresh') {
      await module.load();
      return { text: await context.read(() => ''), isError: false };
    }
    if ('view' in call)
      return await (await import('../operations/views/views.ts')).replyWithView(call.view, call.args, context);
    if ('operation' in call) {
      // A program reads the failure, so it must be in JSON, as those of this module are.
      module = GRAPH_MODULE;
      const { answerLibraryCall } = await import('../library/remote-call.ts');
      return { text: await answerLibraryCall(call, context), isError: false };
    }
    const entry = await toolNamed(call.tool);
    module = entry.module;
    if (call.isUncut) return await uncutReply(entry, call.args, context);
    return { text: await toolText(entry, call.args, context), isError: false };
  } catch (error) {
    return failureReply(error, module);
  }
}

async function storedFolders(context: Context): Promise<Outcome> {
  try {
    const folders = await (await context.project()).storedFolders();
    return { reply: { text: '', isError: false }, isRefreshed: false, folders };
  } catch (error) {
    return { reply: failureReply(error, CODE_MODULE), isRefreshed: false, folders: undefined };
  }
}

async function run({ call, location, changedPaths }: Job): Promise<Outcome> {
  const tenant = typeof call === 'object' && 'tool' in call ? call.tenant : undefined;
  const context = new Context(tenants.resourcesOf(tenant), location, changedPaths);
  if (call === 'folders') return storedFolders(context);
  const reply = await replyTo(call, context);
  const { refreshed } = context;
  if (refreshed && !isTuned) {
    isTuned = true;
    tuneCompilerForAnswering();
  }
  return { reply, isRefreshed: refreshed !== undefined, folders: refreshed && foldersIfChanged(refreshed) };
}

supervise({ isCancelled: () => Atomics.load(stopFlag, 0) !== Stop.No, onProgress: sendProgress });

port.on('message', async (message: ToWorker) => {
  if (message.type === 'job') return send({ type: 'outcome', outcome: await run(message.job) });
  tenants.close();
  resources.close();
  port.close();
});
