/** Events that are chosen by their class, and messages that go through a broker. */
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { exactValues, valuesOf } from './annotations.ts';

const LISTENER = ['EventListener', 'TransactionalEventListener', 'ApplicationModuleListener', 'Subscribe'];
const TEMPLATES: Readonly<Record<string, RegExp>> = {
  kafka: /Kafka(?:Template|Operations)$/,
  rabbit: /^(?:Rabbit(?:Messaging)?|Amqp)(?:Template|Operations)$/,
  jms: /^Jms(?:Messaging)?(?:Template|Operations)$/,
};

const classChannel = ({ key }: Definition): string => `event-class:${key}`;

function listen(method: Definition, classes: readonly (Definition | undefined)[], out: Halves): void {
  out.entry(method);
  out.receive(
    classes.flatMap((type) => (type ? classChannel(type) : [])),
    method,
  );
}

function listenAnnotated(site: Site, out: Halves): void {
  const { author, parameter } = site;
  const listed = valuesOf(site, 'classes');
  const taken = author.parameters.find(({ name }) => parameter === '' || name === parameter);
  listen(author, listed.length > 0 ? listed.map(({ type }) => type) : [taken?.term.type], out);
}

/** A listener of a class also gets the events of its subclasses. */
function publish(site: Site, out: Halves): void {
  const { receiver, name } = site;
  if (!name.endsWith('Event') && !receiver.isA(['Event', 'EventBus', 'AsyncEventBus'])) return;
  const { type } = site.arg(0);
  if (type) out.send(type.lineage.map(classChannel), `event ${type.name}`);
}

/** A field that a setting fills stands for that setting's placeholder, which is how a listener spells it. */
function namesIn(destination: Term): string[] {
  const placeholders = destination.variables.flatMap((field) => exactValues(field.annotation(['Value'])));
  return [...destination.exacts, ...placeholders].map((name) => name.replace(/^(\$\{[^:}]*).*/, '$1}'));
}

function destinationsOf(listener: Call): Term[] {
  const bindings = listener.keyword('bindings').itemsOrSelf.flatMap(({ call }) => call ?? []);
  return [
    ...valuesOf(listener, 'topics', 'queues', 'destination'),
    ...listener.keyword('queuesToDeclare').itemsOrSelf.flatMap(({ call }) => valuesOf(call, 'name')),
    ...bindings.flatMap((binding) => [...valuesOf(binding.keyword('value').call, 'name'), binding.keyword('key')]),
  ];
}

function consume(site: Site, out: Halves): void {
  const { author } = site;
  const broker = site.name.replace('Listener', '').toLowerCase();
  const handlers =
    author.kind === 'class' ? author.members.filter((member) => member.annotation(/Handler$/)) : [author];
  out.entry(handlers);
  out.receive(
    destinationsOf(site)
      .flatMap(namesIn)
      .map((name) => `${broker}:${name}`),
    handlers,
  );
}

function produce(site: Site, out: Halves): void {
  const broker = Object.keys(TEMPLATES).find((name) => site.receiver.isA(TEMPLATES[name]!));
  if (broker === undefined) return;
  const record = site.arg(0).call;
  // Given an exchange, RabbitMQ's template has the routing key next.
  const hasExchange = broker === 'rabbit' && site.args.length > 2 && site.arg(1).isA(['String']);
  const destination = record?.name === 'ProducerRecord' ? record.arg(0) : site.arg(hasExchange ? 1 : 0);
  for (const name of namesIn(destination)) out.send(`${broker}:${name}`, `event ${name}`);
}

export const events: Model = defineModel({
  libraries: [
    'org.springframework',
    'jakarta.enterprise',
    'javax.enterprise',
    'com.google.common.eventbus',
    'org.greenrobot.eventbus',
  ],
  rules: [
    { on: 'annotation', names: [...LISTENER, 'Observes', 'ObservesAsync'], run: listenAnnotated },
    {
      on: 'subtype',
      names: ['ApplicationListener'],
      run(type, listener, out) {
        for (const method of type.ownMembers('onApplicationEvent')) listen(method, [listener.args[0]?.definition], out);
      },
    },
    { on: 'call', names: ['publishEvent', 'registerEvent', 'andEvent', 'fire', 'fireAsync', 'post'], run: publish },
    { on: 'annotation', names: ['KafkaListener', 'RabbitListener', 'JmsListener'], run: consume },
    { on: 'call', names: ['send', 'convertAndSend', 'convertSendAndReceive'], run: produce },
  ],
});
