import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { clientMethodChannel, hubMethodChannel } from '../any/hub-clients.ts';
import { isPublicMethod } from './reading.ts';

const MAX_STEPS = 3;

function isOnConnection({ receiver }: Site): boolean {
  return receiver.isA(['HubConnection']) || receiver.chain.some(({ name }) => name === 'HubConnectionBuilder');
}

/** `Clients.All` or `context.Clients.Group(name)`. */
function isClients(term: Term, steps = 0): boolean {
  if (!term.exists || steps > MAX_STEPS) return false;
  return term.name === 'Clients' || isClients(term.call?.receiver ?? term.object, steps + 1);
}

export const signalR: Model = defineModel({
  rules: [
    {
      on: 'subtype',
      names: ['Hub'],
      run(hub, _, out) {
        for (const method of hub.members.filter((member) => isPublicMethod(member) && member.path === hub.path)) {
          const name = method.annotation(['HubMethodNameAttribute'])?.arg(0).exact ?? method.name;
          out.at(method).receive(hubMethodChannel(name), method);
          out.entry(method);
        }
      },
    },
    {
      on: 'call',
      names: ['MapHub'],
      run(site, out) {
        const hub = site.typeArgs[0]?.definition;
        if (hub) out.route({ path: site.arg(0, 'pattern'), handlers: hub.member('OnConnectedAsync') ?? hub });
      },
    },
    {
      on: 'call',
      names: ['SendAsync', 'SendCoreAsync', 'InvokeAsync', 'StreamAsync'],
      run(site, out) {
        for (const name of site.arg(0, 'method', 'methodName').exacts) {
          if (isOnConnection(site)) out.send(hubMethodChannel(name), 'rpc');
          else if (isClients(site.receiver)) out.send(clientMethodChannel(name), `event ${name}`);
        }
      },
    },
    {
      on: 'call',
      names: ['On'],
      run: (site, out) => isOnConnection(site) && out.receive(site.arg(0).exacts.map(clientMethodChannel), site.arg(1)),
    },
  ],
});
