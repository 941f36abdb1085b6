import { resolve } from 'node:path';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { warn } from '../base/checkpoint.ts';
import { isTooBroad } from '../operations/location.ts';
import type { Module } from '../operations/modules.ts';
import { releaseSettings, type Settings } from '../operations/settings.ts';
import { Toolbox } from '../operations/tools/toolbox.ts';
import { Dispatcher } from './dispatcher.ts';
import { exactInput } from './exact-input.ts';
import { serveLibraryCalls } from './library-calls.ts';
import { exitAfter, untilDismissed } from './lifetime.ts';
import { createServer } from './server.ts';
import { declaresRoots, type Surroundings } from './workspace.ts';

/** Well above every tool's own limit, so that too large a call gets that tool's error and the connection lives on. */
const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

interface StdioOptions {
  path: string | undefined;
  modules: readonly Module[];
  settings: Settings;
}

class ObservedTransport extends StdioServerTransport {
  onEnd: (() => void) | undefined;

  override async close(): Promise<void> {
    await super.close();
    this.onEnd?.();
  }
}

/** Some hosts start every server in `/` or the home folder. Only then is the code that lists projects loaded. */
async function surroundingsOf(settings: Settings): Promise<Surroundings> {
  if (!isTooBroad(resolve('.'))) return {};
  const { indexedProjects } = await import('./indexed-projects.ts');
  return { indexedProjects: () => indexedProjects(settings) };
}

/** Serves one host until it leaves, and then ends the process. */
export async function serveOverStdio({ path, modules, settings }: StdioOptions): Promise<never> {
  const dismissed = untilDismissed();
  const toolbox = await Toolbox.open(modules, settings).catch(async (error: unknown) => {
    await releaseSettings(settings);
    throw error;
  });
  const surroundings = await surroundingsOf(settings);
  const dispatcher = new Dispatcher(settings);
  const input = process.stdin.pipe(exactInput(MAX_MESSAGE_BYTES));
  const transport = new ObservedTransport(input, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  const disconnected = new Promise<void>((onEnd) => (transport.onEnd = onEnd));
  const services = { path, settings, toolbox, dispatcher, surroundings };
  const connection = serveStdio(() => serveLibraryCalls(createServer(services), settings, dispatcher), {
    transport,
    onerror: (error) => warn(error.message.replaceAll(/\s+/g, ' ').slice(0, 200)),
  });
  // The instructions depend on the client, and the SDK takes them before it shows the handshake.
  const deliver = transport.onmessage;
  transport.onmessage = (message) => {
    surroundings.clientHasRoots = declaresRoots(message) ?? surroundings.clientHasRoots ?? false;
    deliver?.(message);
  };
  await Promise.race([dismissed, disconnected]);
  return exitAfter(Promise.all([dispatcher.close(), connection.close()]), () => releaseSettings(settings));
}
