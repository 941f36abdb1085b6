import type { Halves } from '../../halves.ts';
import type { Handlers } from '../../handlers.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Term } from '../../reading/term.ts';
import { isInDjangoProject, modelLabelled } from './django-schema.ts';

const MODEL_SIGNAL = /^(?:pre|post)_(?:save|delete)$/;

/** Without a sender, a receiver hears the signal from every model. */
const channelOf = (signal: string, sender?: Definition): string => `signal:${signal} ${sender?.key ?? ''}`;

export function sendModelSignals(model: Definition, action: 'save' | 'delete', out: Halves): void {
  for (const signal of [`pre_${action}`, `post_${action}`])
    out.send([channelOf(signal, model), channelOf(signal)], `event ${signal}`);
}

/** The variable that holds one of the project's own signals. */
function ownSignal(signal: Term): Definition | undefined {
  return signal.variables.find(({ value }) => value.call?.name.endsWith('Signal'));
}

function connect(signal: Term, registration: Call, handler: Handlers, out: Halves): void {
  const own = ownSignal(signal);
  if (own) return out.receive(channelOf(own.key), handler);
  out.entry(handler);
  const given = registration.arg(1, 'sender');
  const sender = given.exact === undefined ? given.type : modelLabelled(given.exact, given);
  // A local function listens for a moment, as in a test, and not to every save of the project.
  const hearsAll =
    !given.exists && !(registration.name === 'connect' && registration.arg(0).named[0]?.parent?.entity.isFunction);
  if (MODEL_SIGNAL.test(signal.name) && (sender || hearsAll)) out.receive(channelOf(signal.name, sender), handler);
}

export const djangoSignals: Model = defineModel({
  appliesIn: isInDjangoProject,
  rules: [
    {
      on: 'annotation',
      names: ['receiver'],
      run(site, out) {
        for (const signal of site.arg(0, 'signal').itemsOrSelf) connect(signal, site, site.author, out);
      },
    },
    {
      // The extractor already leads a signal of the project's to what is connected to it by a call.
      on: 'call',
      names: ['connect'],
      run: (site, out) =>
        site.receiver.origin.startsWith('django.') &&
        !ownSignal(site.receiver) &&
        connect(site.receiver, site, site.arg(0, 'receiver'), out),
    },
    {
      on: 'call',
      names: /^a?send(?:_robust)?$/,
      includesOwn: true,
      run(site, out) {
        const signal = ownSignal(site.receiver);
        if (signal) out.send(channelOf(signal.key), `event ${signal.name}`);
      },
    },
  ],
});
