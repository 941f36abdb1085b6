/** A bus that chooses its handlers by the type of a message, as in `bus.AddHandler(save)` and `bus.Dispatch(&Save{})`. */
import { messageClassChannel } from '../../channels.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';

const SUBSCRIBING = /^(?:Add|Register|New)\w*(?:Handler|Listener|Subscriber)$|^Subscribe$/;
const SENDING = /^(?:Must)?(?:Dispatch|Publish|Send|Emit)(?:Ctx)?$/;

const structOf = (term: Term | undefined): Definition | undefined =>
  term?.type?.kind === 'class' ? term.type : undefined;

function subscribe(site: Site, out: Halves): void {
  const handlers = site.arg(-1).named.filter(({ entity }) => entity.isFunction);
  for (const handler of handlers) {
    const message = structOf(handler.parameters.at(-1)?.term);
    if (message) out.receive(messageClassChannel(message), handler);
  }
}

function send(site: Site, out: Halves): void {
  for (const message of site.args.flatMap((argument) => structOf(argument) ?? [])) {
    // A function that is written for this very struct is no bus.
    if (site.functions.some(({ parameters }) => parameters.some(({ term }) => term.type?.key === message.key)))
      continue;
    // Only the names of the two calls say that they belong to one bus.
    out.send(messageClassChannel(message), `event ${message.name}`, { isInferred: true });
  }
}

export const buses: Model = defineModel({
  rules: [
    { on: 'call', names: SUBSCRIBING, includesOwn: true, run: subscribe },
    { on: 'call', names: SENDING, includesOwn: true, run: send },
  ],
});
