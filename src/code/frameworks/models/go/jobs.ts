import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Term } from '../../reading/term.ts';
import { handlersOf } from './http-handlers.ts';
import { callsOn } from './library.ts';

const onCron = callsOn(/\/(?:go)?cron\.\w+$/);
const onAsynq = callsOn(/\/asynq\.\w+$/);

/** A value that has the method, or else a function. */
function jobOf(term: Term, method: string): ReturnType<typeof handlersOf> {
  const own = term.type?.member(method);
  return own ? [own] : handlersOf(term);
}

function schedule(job: Term, out: Halves): void {
  const handlers = jobOf(job, 'Run');
  out.dispatch(handlers, 'job');
  out.entry(handlers);
}

export const cron: Model = defineModel({
  libraries: ['github.com/robfig/cron', 'github.com/go-co-op/gocron', 'github.com/jasonlvhit/gocron'],
  rules: [
    onCron(['AddFunc', 'AddJob', 'Schedule'], (site, out) => schedule(site.arg(1), out)),
    onCron(['Do', 'NewTask'], (site, out) => schedule(site.arg(0), out)),
  ],
});

const channelsOf = (type: Term): string[] => type.exacts.map((name) => `job:${name}`);

export const asynq: Model = defineModel({
  libraries: ['github.com/hibiken/asynq'],
  rules: [
    onAsynq(['NewTask'], (site, out) => out.send(channelsOf(site.arg(0)), 'job')),
    onAsynq(['Handle', 'HandleFunc'], (site, out) => {
      const handlers = jobOf(site.arg(1), 'ProcessTask');
      out.receive(channelsOf(site.arg(0)), handlers);
      out.entry(handlers);
    }),
  ],
});
