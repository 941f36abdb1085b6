/** The events, commands and messages of NestJS. Plain emitters are the linker's own business. */
import { defineModel, type Model } from '../../../model.ts';
import type { Term } from '../../../reading/term.ts';
import { inProjectsWith } from './dependencies.ts';

const MAX_SEGMENTS = 6;

/** The name itself, and the patterns with a wildcard at the end that match it. */
function patternsOf(topic: string): string[] {
  const segments = topic.split('.').slice(0, MAX_SEGMENTS);
  const prefixes = segments.map((_, length) =>
    segments
      .slice(0, length)
      .map((segment) => `${segment}.`)
      .join(''),
  );
  return [topic, `${prefixes.at(-1)}*`, ...prefixes.map((prefix) => `${prefix}**`)];
}

/** A topic is a text, an object such as `{ cmd: 'sum' }`, or the name of a class. */
function topicsOf(term: Term): string[] {
  if (term.exacts.length > 0) return term.exacts;
  if (term.name === 'name') return term.object.type ? [term.object.type.name] : [];
  const entries = [...term.fields].map(([key, { exact }]) => `${key}=${exact}`);
  return entries.length > 0 ? [entries.toSorted().join(',')] : [];
}

export const nestEvents: Model = defineModel({
  ...inProjectsWith(['@nestjs/event-emitter', '@nestjs/cqrs', '@nestjs/microservices']),
  rules: [
    {
      on: 'annotation',
      names: ['OnEvent', 'EventPattern', 'MessagePattern'],
      run(site, out) {
        const medium = site.name === 'OnEvent' ? 'event' : 'pattern';
        out.receive(
          topicsOf(site.arg(0)).map((topic) => `nest-${medium}:${topic}`),
          site.author,
        );
        out.entry(site.author);
      },
    },
    {
      on: 'call',
      names: ['emit', 'emitAsync', 'send'],
      run(site, out) {
        const isLocal = site.receiver.isA(['EventEmitter2']);
        if (!isLocal && !site.receiver.isA(/^Client(?:Proxy|Kafka|RMQ|Redis|Nats|Mqtt|TCP)/)) return;
        for (const topic of topicsOf(site.arg(0))) {
          const channels = isLocal
            ? patternsOf(topic).map((pattern) => `nest-event:${pattern}`)
            : [`nest-pattern:${topic}`];
          out.send(channels, `event ${topic}`);
        }
      },
    },
    {
      on: 'annotation',
      names: ['CommandHandler', 'QueryHandler', 'EventsHandler'],
      run({ args, author }, out) {
        const method = author.member('execute') ?? author.member('handle');
        out.receive(
          args.flatMap(({ type }) => (type ? `nest-type:${type.key}` : [])),
          method,
        );
        out.entry([author, method]);
      },
    },
    {
      on: 'call',
      names: ['execute', 'publish', 'apply'],
      run(site, out) {
        const message = site.arg(0).type;
        if (message && site.receiver.isA(/Bus$|^AggregateRoot$/))
          out.send(`nest-type:${message.key}`, `event ${message.name}`);
      },
    },
  ],
});
