/** Celery, Huey, Dramatiq, RQ, Django's tasks, Django Q, APScheduler and FastAPI's background tasks. */
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { inheritsFromLibrary, methodOf } from './class-views.ts';
import { imported } from './modules.ts';
import { plainTypesOf } from './rows.ts';

const MAKES_TASK = /(?:^|_)task$|^(?:actor|job|scheduled_job)$/;
const STARTS_TASK =
  /^(?:delay(?:_on_commit)?|apply(?:_async(?:_on_commit)?)?|si?|signature|subtask|(?:star)?map|chunks|schedule|send(?:_with_options)?|a?enqueue|call_local)$/;
/** The position of the function among the arguments of what queues it. */
const QUEUES: Readonly<Record<string, number>> = {
  enqueue: 0,
  enqueue_call: 0,
  enqueue_in: 1,
  enqueue_at: 1,
  async_task: 0,
  add_job: 0,
  add_task: 0,
};

const channelsOf = (names: Term): string[] => names.exacts.map((name) => `job:${name}`);

/** The function that a decorator made a task of, or the method that a class of task runs. */
function taskNamedBy(term: Term): Definition | undefined {
  const decorated = term.named.find((named) => named.entity.isFunction && named.annotation(MAKES_TASK));
  const type = decorated ? undefined : plainTypesOf(term)[0]?.definition;
  return decorated ?? (type && inheritsFromLibrary(type, /Task$/) ? methodOf(type, 'run') : undefined);
}

/** A task's name is its dotted path, unless it is given another. */
function startByName(name: Term, out: Halves): void {
  out.send(channelsOf(name), 'job');
  if (name.exact !== undefined)
    out.dispatch(
      imported(name).named.filter(({ entity }) => entity.isFunction),
      'job',
    );
}

function queue(site: Site, out: Halves): void {
  const job = imported(site.arg(QUEUES[site.name]!, 'func', 'f'));
  if (job.expr.op === 'lambda' || !job.definitions.some(({ entity }) => entity.isFunction)) return;
  out.dispatch(job, 'job');
  out.registers();
}

/** A task is imported from the project's own modules, so any file may start one. */
export const jobs: Model = defineModel({
  rules: [
    {
      on: 'annotation',
      names: MAKES_TASK,
      run(site, out) {
        out.entry(site.author);
        out.receive(channelsOf(site.keyword('name', 'actor_name')), site.author);
      },
    },
    {
      on: 'call',
      names: STARTS_TASK,
      run: (site, out) => site.receiver.exists && out.dispatch(taskNamedBy(site.receiver), 'job'),
    },
    { on: 'call', names: ['send_task', 'signature'], run: (site, out) => startByName(site.arg(0, 'name'), out) },
    { on: 'call', names: Object.keys(QUEUES), run: queue },
    {
      on: 'result',
      names: /BEAT_SCHEDULE$/i,
      run(schedule, _, out) {
        for (const entry of schedule.fields.values()) startByName(entry.field('task'), out);
      },
    },
  ],
});
