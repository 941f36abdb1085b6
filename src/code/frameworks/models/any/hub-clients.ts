import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';

/** SignalR's hubs and their clients are written in different languages, and ignore the case of a method's name. */
export const hubMethodChannel = (name: string): string => `hub:${name.toLowerCase()}`;

export const clientMethodChannel = (name: string): string => `hub-client:${name.toLowerCase()}`;

function isOnConnection({ receiver }: Site): boolean {
  return /connection$/i.test(receiver.name) || /\bHubConnection(?:Builder)?\b/.test(receiver.origin);
}

/** SignalR's clients for JavaScript and Java. */
export const hubClients: Model = defineModel({
  libraries: ['@microsoft/signalr', '@aspnet/signalr', 'com.microsoft.signalr'],
  // A page's own scripts get the library from a script tag.
  appliesIn: ({ path }) => path.includes('wwwroot/'),
  rules: [
    {
      on: 'call',
      names: ['invoke', 'send', 'stream', 'on'],
      run(site, out) {
        const names = isOnConnection(site) ? site.arg(0).exacts : [];
        if (site.name === 'on')
          out.receive(names.map(clientMethodChannel), site.arg(1), { name: `${names[0]} handler` });
        else out.send(names.map(hubMethodChannel), 'rpc');
      },
    },
  ],
});
