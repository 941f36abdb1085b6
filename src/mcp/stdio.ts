import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { warn } from '../base/checkpoint.ts';
import type { Module } from '../operations/modules.ts';
import { releaseSettings, type Settings } from '../operations/settings.ts';
import { Toolbox } from '../operations/tools/toolbox.ts';
import { Dispatcher } from './dispatcher.ts';
import { exactInput } from './exact-input.ts';
import { serveLibraryCalls } from './library-calls.ts';
import { exitAfter, untilDismissed } from './lifetime.ts';
import { createServer } from './server.ts';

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

/** Serves one host until it leaves, and then ends the process. */
export async function serveOverStdio({ path, modules, settings }: StdioOptions): Promise<never> {
  const dismissed = untilDismissed();
  const toolbox = await Toolbox.open(modules, settings).catch(async (error: unknown) => {
    await releaseSettings(settings);
    throw error;
  });
  const dispatcher = new Dispatcher(settings);
  const input = process.stdin.pipe(exactInput(MAX_MESSAGE_BYTES));
  const transport = new ObservedTransport(input, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  const disconnected = new Promise<void>((resolve) => (transport.onEnd = resolve));
  const services = { path, settings, toolbox, dispatcher };
  const connection = serveStdio(() => serveLibraryCalls(createServer(services), settings, dispatcher), {
    transport,
    onerror: (error) => warn(error.message.replaceAll(/\s+/g, ' ').slice(0, 200)),
  });
  await Promise.race([dismissed, disconnected]);
  return exitAfter(Promise.all([dispatcher.close(), connection.close()]), () => releaseSettings(settings));
}
