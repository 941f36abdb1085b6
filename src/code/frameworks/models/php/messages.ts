/** Jobs, events and commands: Laravel's, and those of Symfony's Messenger and event dispatcher. */
import { keyText } from '../../../languages/php/names.ts';
import type { Halves } from '../../halves.ts';
import type { Handlers } from '../../handlers.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import type { Type } from '../../reading/type.ts';
import {
  classesOf,
  classNamed,
  lastName,
  membersNamed,
  publicMethodsOf,
  startOf,
  staticClassOf,
  typeNamed,
  typesOf,
} from './classes.ts';

const SENDS =
  /^(?:dispatch(?:Sync|Now|AfterResponse|If|Unless|_sync|_now)?|event|broadcast|chain|withChain|batch|job|push|later)$/;
const MAIL_METHODS = [
  'build',
  'envelope',
  'content',
  'attachments',
  'via',
  'toMail',
  'toArray',
  'toDatabase',
  'toBroadcast',
  'toSlack',
];
const MAILS = ['Illuminate\\Mail\\Mailable', 'Illuminate\\Notifications\\Notification'];
const COMMANDS = ['Illuminate\\Console\\Command'];

const channelOf = ({ definition, name }: Type): string => `event:${definition?.key ?? name}`;

/** An event's name is a text, a class's name, or a constant, whose text is unknown if a library declares it. */
function channelOfKey(key: string, { place }: Definition): string[] {
  const [holder = '', constant] = key.split('::');
  if (constant === undefined) return [channelOf(typeNamed(key, place))];
  return [`event:${classNamed(holder, place)?.member(constant)?.value.exact ?? key}`];
}

function channelsOf(event: Term, from: Definition): string[] {
  return event.itemsOrSelf.flatMap((item) => {
    const key = item.exact ?? keyText(item.expr);
    return key === undefined ? typesOf(item).map(channelOf) : channelOfKey(key, from);
  });
}

function listen(channels: readonly string[], handlers: Handlers, out: Halves): void {
  out.receive(channels, handlers);
  // The library fires events of its own.
  out.entry(handlers);
}

function listenByParameter(method: Definition | undefined, out: Halves): void {
  const event = method?.parameters[0]?.term;
  listen(event ? typesOf(event).map(channelOf) : [], method, out);
}

function jobMethodOf(type: Definition | undefined): Definition | undefined {
  return (
    type?.member('handle') ??
    (type?.asType.isA(/\\(?:ShouldQueue|Dispatchable)$/) ? type.member('__invoke') : undefined)
  );
}

function send(type: Type, out: Halves): void {
  const job = jobMethodOf(type.definition);
  if (job) return out.dispatch(job, 'job');
  // A listener of a library's interface would be reached from every event that has it.
  const heard = type.lineage.filter(({ definition }, i) => i === 0 || definition);
  out.send(heard.map(channelOf), `event ${lastName(type.name)}`);
}

function readSending(site: Site, out: Halves): void {
  const own =
    site.receiver.expr.op === 'self' && site.args.some((argument) => argument.expr.op === 'new')
      ? undefined
      : staticClassOf(site);
  if (own?.asType.isA(/\\(?:Dispatchable|Queueable)$/) && /^(?:dispatch|withChain)/.test(site.name)) {
    out.link('calls', own.member('__construct'));
    send(own.asType, out);
    if (site.name !== 'withChain') return;
  }
  if (/^(?:push|later)$/.test(site.name) && startOf(site) !== 'Queue') return;
  const [first, second] = site.name === 'later' ? site.args.slice(1) : site.args;
  for (const message of first?.itemsOrSelf ?? []) for (const type of typesOf(message)) send(type, out);
  if (site.name !== 'event' && site.name !== 'dispatch') return;
  for (const name of [first, site.receiver.exists ? second : undefined]) {
    const key =
      name &&
      (name.exact ?? (name.expr.op === 'member' && !name.name.startsWith('$') ? keyText(name.expr) : undefined));
    if (key !== undefined) out.send(channelOfKey(key, site.author), `event ${lastName(key)}`);
  }
}

/** `Listener::class`, `[Listener::class, 'method']`, `'Listener@method'` or a closure. */
function listenerOf(written: Term): Handlers {
  if (written.isLambda) return written;
  const [holder = written, method] = written.items;
  const [name, own] = holder.exact?.split('@') ?? [];
  const type = name === undefined ? classesOf(holder)[0] : classNamed(name, written.place);
  const wanted = method?.exact ?? own;
  return membersNamed(type, wanted === undefined ? ['handle', '__invoke'] : [wanted]);
}

function readListen(site: Site, out: Halves): void {
  const [event, listener] = site.args;
  if (
    !event ||
    (startOf(site) !== 'Event' && !site.receiver.isA(/Dispatcher(?:Interface)?$/) && site.author.name !== 'subscribe')
  )
    return;
  if (listener) listen(channelsOf(event, site.author), listenerOf(listener), out);
  else if (event.expr.op === 'lambda') listen(typesOf(event.part(event.expr.operands[1])).map(channelOf), event, out);
}

/** A method's name, perhaps with a priority, or a list of those. */
function methodNamesIn(written: Term): string[] {
  const { items } = written;
  return items.length > 0 ? items.flatMap(methodNamesIn) : written.exacts;
}

function readHandlerAttribute(site: Site, out: Halves): void {
  const { author } = site;
  const method = author.entity.isType ? author.member(site.keyword('method').exact ?? '__invoke') : author;
  const event = site.name.endsWith('Listener') ? site.arg(0, 'event') : site.keyword('handles');
  if (event.exists) listen(channelsOf(event, author), method, out);
  else listenByParameter(method, out);
}

function readCommand(command: Definition, out: Halves): void {
  const signature = membersNamed(command, ['$signature', '$name'])[0]?.value.exact;
  const name = /^\s*([\w:-]+)/.exec(
    signature ?? command.annotation(/\\(?:AsCommand|Signature)$/)?.arg(0, 'name').exact ?? '',
  )?.[1];
  if (name !== undefined) out.receive(`command:${name}`, jobMethodOf(command));
}

export const messages: Model = defineModel({
  rules: [
    { on: 'call', names: SENDS, run: readSending },
    {
      // A dispatcher of the project's own takes any object, so only its callers know the job.
      on: 'call',
      names: /^(?:dispatch|queue|enqueue)/,
      includesOwn: true,
      run(site, out) {
        const jobs = site.isOwn ? classesOf(site.arg(0)).filter(({ asType }) => asType.isA(/\\ShouldQueue$/)) : [];
        out.link('dispatches', jobs.map(jobMethodOf), 'job', { isInferred: true });
      },
    },
    { on: 'call', names: ['listen', 'addListener'], run: readListen },
    {
      on: 'result',
      names: ['$listen'],
      run(table, field, out) {
        for (const [event, listeners] of table.fields)
          listen(channelOfKey(event, field), listeners.items.map(listenerOf), out);
      },
    },
    {
      on: 'result',
      names: ['getSubscribedEvents', 'subscribe'],
      run(table, method, out) {
        for (const [event, names] of table.fields)
          listen(channelOfKey(event, method), membersNamed(method.owner, methodNamesIn(names)), out);
      },
    },
    {
      // Laravel discovers these by the type of their parameter.
      on: 'declaration',
      kinds: ['class'],
      run(type, out) {
        if (!/(?:^|\/)Listeners\//.test(type.path)) return;
        for (const method of publicMethodsOf(type))
          if (/^(?:handle|__invoke$)/.test(method.name)) listenByParameter(method, out);
      },
    },
    { on: 'annotation', names: /^Symfony\\.*\\(?:AsMessageHandler|AsEventListener)$/, run: readHandlerAttribute },
    {
      on: 'subtype',
      names: /\\MessageHandlerInterface$/,
      run: (type, _, out) => listenByParameter(type.member('__invoke'), out),
    },
    {
      on: 'call',
      names: ['notify', 'notifyNow', 'send', 'sendNow', 'queue', 'later'],
      run(site, out) {
        const mails = site.args.flatMap(classesOf).filter(({ asType }) => asType.isA(MAILS));
        out.dispatch(
          mails.map((mail) => membersNamed(mail, MAIL_METHODS)),
          'job',
        );
      },
    },
    { on: 'subtype', names: COMMANDS, run: (command, _, out) => readCommand(command, out) },
    {
      on: 'call',
      names: ['call', 'callSilently', 'queue', 'artisan', 'command'],
      run(site, out) {
        const isInCommand = site.receiver.expr.op === 'self' && site.receiver.isA(COMMANDS);
        if (!isInCommand && !/^(?:artisan|command)$/.test(site.name) && startOf(site) !== 'Artisan') return;
        const channels = site.arg(0).texts.map((line) => `command:${line.split(/\s/)[0]}`);
        if (site.arg(1).isLambda) return listen(channels, site.arg(1), out);
        out.dispatch(classesOf(site.arg(0)).map(jobMethodOf), 'job');
        out.send(channels, 'job');
      },
    },
  ],
});
