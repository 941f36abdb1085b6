/** Handlers that are chosen by the type of a message: MediatR's, MassTransit's, and a project's own of that shape. */
import { preferring } from '../../../../base/collections.ts';
import { messageClassChannel } from '../../channels.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import type { Type } from '../../reading/type.ts';

const HANDLER_TYPE =
  /(?<!Authorization|Authentication|Type|Exception)(?:Handler|Consumer|Subscriber|Listener)(?:Base)?$|^I(?:Handle(?:Messages)?|Consume|AmStartedByMessages)$/;
/** Services share no code, so each has its own copy of the class of a message that travels between them. */
const BETWEEN_SERVICES = /Integration|Distributed|Consume|Messages$/;
const HANDLING = /^(?:Handle|Consume|Execute|Process|Receive|On[A-Z])/;
const SENDING =
  /^(?:Send|Publish|Dispatch|Raise|Emit|Enqueue|Schedule|Execute|Query|CreateStream)|^(?:Add|Register|Queue|Record|Apply)\w*Events?(?:Async)?$/;

const byName = ({ name }: Definition): string => `message-class-name:${name}`;

/** A type parameter is no message, though it may be bound to one. */
function spelledArguments({ instance, args }: Type): Type[] {
  return 'args' in instance ? args.filter((_, i) => instance.args[i]!.kind !== 'variable') : [];
}

function receive(handler: Definition, contract: Type, out: Halves): void {
  const message = spelledArguments(contract)[0]?.definition;
  if (!message || handler.kind !== 'class') return;
  const takesMessage = ({ kind, path, parameters: [first] }: Definition): boolean => {
    const [type] = kind === 'method' && path === handler.path ? (first?.term.types ?? []) : [];
    return [type, type?.args[0]].some((taken) => taken?.definition?.key === message.key);
  };
  const methods = preferring(handler.members.filter(takesMessage), ({ name }) => HANDLING.test(name));
  const channel = BETWEEN_SERVICES.test(contract.name) ? byName(message) : messageClassChannel(message);
  for (const method of methods.slice(0, 1)) {
    out.at(method).receive(channel, method);
    out.entry(method);
  }
}

function sendType(type: Type, reachesBases: boolean, isInferred: boolean, out: Halves): void {
  const classes = (reachesBases ? type.lineage : [type]).flatMap(({ definition }) => definition ?? []);
  const channels = classes.flatMap((message) => [messageClassChannel(message), byName(message)]);
  out.send(channels, `event ${type.name}`, { isInferred });
}

/** A choice has the type of its first branch, but any of them may be sent. */
function branchesOf(value: Term): readonly Term[] {
  return value.trail.find(({ expr }) => expr.op === 'union')?.steps ?? [value];
}

function send(site: Site, out: Halves): void {
  const values = site.args.slice(0, 2).flatMap(branchesOf);
  const types = [...values.flatMap((value) => value.types), ...site.typeArgs.slice(0, 1)];
  for (const type of types) {
    const message = type?.definition;
    if (!type || !message || type.isStatic) continue;
    // A method that is written for this very class is no bus.
    if (site.functions.some(({ parameters }) => parameters.some(({ term }) => term.type?.key === message.key)))
      continue;
    sendType(type, !site.name.startsWith('Send'), false, out);
    // An envelope, such as `Idempotent<Command>`, is of the same kind as what it holds, and is opened by its handler.
    const kinds = type.lineage.slice(1).map(({ name }) => name);
    for (const held of spelledArguments(type)) if (held.isA(kinds)) sendType(held, false, true, out);
  }
}

export const messages: Model = defineModel({
  rules: [
    { on: 'subtype', names: HANDLER_TYPE, run: receive },
    { on: 'call', names: SENDING, includesOwn: true, run: send },
    { on: 'call', names: ['Add'], run: (site, out) => /events$/i.test(site.receiver.name) && send(site, out) },
  ],
});
