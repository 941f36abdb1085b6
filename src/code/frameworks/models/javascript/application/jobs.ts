/** Queues and schedules. */
import { folderOf, joinPath } from '../../../../linker/project-paths.ts';
import type { Halves } from '../../../halves.ts';
import type { Handlers } from '../../../handlers.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { exportOf, scriptAt } from '../web/packages.ts';
import { inProjectsWith } from './dependencies.ts';
import { injectionOf } from './values.ts';

const QUEUE_CLASS = /Queue(?:Pro)?$|^Bull$/;
const SCRIPT_PATH = /([\w./-]+)\.[cm]?[jt]s$/;
const ANY_JOB = '*';
/** A job whose name is only known at run time may go to any processor of its queue. */
const UNKNOWN_JOB = '?';

const queueChannel = (queue: string, job = ANY_JOB): string => `job:${queue}${job === ANY_JOB ? '' : `/${job}`}`;

/** The queue that a value names: by a text, or as `queue.name`. */
function nameIn(term: Term): string[] {
  return term.name === 'name' && term.exacts.length === 0 ? queuesOf(term.object) : term.exacts;
}

function queuesOf(queue: Term): string[] {
  const isMaker = (call: Call): boolean =>
    !call.isOwn && (QUEUE_CLASS.test(call.name) || /^bull\b[\w.]*$/.test(call.callee.origin));
  const maker =
    queue.calls.find(isMaker) ?? injectionOf(queue, 'InjectQueue') ?? queue.variables[0]?.annotation(['InjectQueue']);
  return maker?.arg(0).exacts ?? [];
}

function enqueue(queues: readonly string[], job: Term, out: Halves): void {
  out.send(
    queues.flatMap((queue) => [ANY_JOB, ...job.exacts].map((name) => queueChannel(queue, name))),
    'job',
  );
  if (job.exacts.length > 0 || job.fields.size > 0) return;
  out.send(
    queues.map((queue) => queueChannel(queue, UNKNOWN_JOB)),
    'job',
    { isInferred: true },
  );
}

/** What the processor of a job, or of all of a queue's jobs, receives. */
function processorChannels(queues: readonly string[], job: string | undefined): string[] {
  return queues.flatMap((queue) =>
    (job === undefined ? [ANY_JOB] : [job, UNKNOWN_JOB]).map((name) => queueChannel(queue, name)),
  );
}

function enqueueFlow(flow: Term, out: Halves, nesting = 0): void {
  enqueue(nameIn(flow.field('queueName')), flow.field('name'), out);
  for (const child of nesting < 4 ? flow.field('children').items : []) enqueueFlow(child, out, nesting + 1);
}

/** A processor may be given as the path of a script, which runs in a process of its own. */
function sandboxed(handler: Term, author: Definition): Handlers {
  const paths = [...handler.texts, ...handler.calls.flatMap(({ args }) => args.flatMap(({ exacts }) => exacts))];
  const stem = paths.map((path) => SCRIPT_PATH.exec(path)?.[1]).find(Boolean);
  const file = stem === undefined ? undefined : scriptAt(author, joinPath(folderOf(author.path), stem));
  const exported = exportOf(file, 'default');
  return exported && (exported.kind === 'alias' ? exported.value.named : exported);
}

/** A worker runs jobs that other programs may add, so it is an entry point too. */
function work(channels: readonly string[], site: Site, handler: Term, out: Halves): void {
  const name = `${channels[0]?.slice('job:'.length) ?? site.name} worker`;
  const handlers = sandboxed(handler, site.author) ?? handler;
  out.receive(channels, handlers, { name });
  if (!handler.isLambda || channels.length > 0) out.entry(handlers);
}

const optionOrFirst = (call: Call | undefined): string[] => call?.option('name').or(call.arg(0)).exacts ?? [];

export const bull: Model = defineModel({
  ...inProjectsWith(['bull', 'bullmq', '@nestjs/bull', '@nestjs/bullmq', '@taskforcesh/bullmq-pro']),
  rules: [
    {
      on: 'call',
      names: ['add', 'upsertJobScheduler'],
      // A stand-in of the project's may be what the variable holds otherwise.
      includesOwn: true,
      run(site, out) {
        enqueue(queuesOf(site.receiver), site.name === 'add' ? site.arg(0) : site.arg(2).field('name'), out);
        if (site.arg(0).field('queueName').exists) enqueueFlow(site.arg(0), out);
      },
    },
    {
      on: 'call',
      names: ['addBulk'],
      run(site, out) {
        const queues = queuesOf(site.receiver);
        for (const job of site.arg(0).items.length > 0 ? site.arg(0).items : [site.arg(0)])
          enqueue(queues, job.field('name'), out);
      },
    },
    {
      on: 'call',
      names: ['Worker', 'WorkerPro'],
      run(site, out) {
        // The platform has a class of this name too.
        if (!/bull/.test(site.callee.origin)) return;
        work(
          nameIn(site.arg(0)).map((queue) => queueChannel(queue)),
          site,
          site.arg(1),
          out,
        );
      },
    },
    {
      on: 'call',
      names: ['process'],
      run(site, out) {
        const job = site.args.length > 1 ? site.arg(0).exacts.find((text) => !/^\d+$/.test(text)) : undefined;
        const queues = queuesOf(site.receiver);
        if (queues.length > 0) work(processorChannels(queues, job), site, site.arg(-1), out);
      },
    },
    {
      on: 'annotation',
      names: ['Processor'],
      run(site, out) {
        const process = site.author.ownMembers('process').filter((method) => !method.annotation(['Process']));
        out.receive(
          optionOrFirst(site).map((queue) => queueChannel(queue)),
          process,
        );
        out.entry([site.author, process]);
      },
    },
    {
      on: 'annotation',
      names: ['Process'],
      run(site, out) {
        const queues = optionOrFirst(site.author.owner?.annotation(['Processor']));
        out.receive(processorChannels(queues, optionOrFirst(site)[0]), site.author);
        out.entry(site.author);
      },
    },
    { on: 'annotation', names: /^On(?:Global)?(?:Queue|Worker)[A-Z]/, run: ({ author }, out) => out.entry(author) },
  ],
});

/** pg-boss and Agenda, which know a job by its name alone. */
export const namedJobs: Model = defineModel({
  libraries: ['pg-boss', 'agenda', '@hokify/agenda'],
  rules: [
    {
      on: 'call',
      names: ['work', 'define'],
      run: (site, out) =>
        work(
          site.arg(0).exacts.map((job) => queueChannel(job)),
          site,
          site.args.find((argument, i) => i > 0 && argument.fields.size === 0) ?? site.arg(-1),
          out,
        ),
    },
    {
      on: 'call',
      names: ['send', 'sendAfter', 'now', 'every', 'schedule'],
      run({ args, receiver }, out) {
        if (!receiver.isNamed(/boss|agenda/i)) return;
        out.send(
          args.slice(0, 2).flatMap(({ exacts }) => exacts.map((job) => queueChannel(job))),
          'job',
        );
      },
    },
  ],
});

export const schedules: Model = defineModel({
  libraries: ['@nestjs/schedule', 'node-cron', 'cron', 'croner', 'node-schedule'],
  rules: [
    { on: 'annotation', names: ['Cron', 'Interval', 'Timeout'], run: ({ author }, out) => out.entry(author) },
    {
      on: 'call',
      names: ['schedule', 'scheduleJob', 'CronJob', 'Cron', 'from'],
      run(site, out) {
        if (site.name === 'from' && site.receiver.name !== 'CronJob') return;
        const tasks = [...site.args.slice(1), site.option('onTick')].filter(
          ({ isLambda, fields }) => !isLambda && fields.size === 0,
        );
        out.dispatch(tasks, 'job');
      },
    },
  ],
});
