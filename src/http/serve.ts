import { createServer } from 'node:http';
import { exitAfter } from '../mcp/lifetime.ts';
import type { Module } from '../operations/modules.ts';
import { releaseSettings, type Settings } from '../operations/settings.ts';
import { Toolbox } from '../operations/tools/toolbox.ts';
import { Backend } from './backend.ts';
import { Gateway } from './gateway.ts';
import { listen, untilSignalled } from './listen.ts';
import type { HttpOptions } from './options.ts';

/** Longer than proxies and clients keep a connection, so that none sends a request just as it is being closed. */
const KEEP_ALIVE_MS = 125_000;

interface Served {
  path: string | undefined;
  modules: readonly Module[];
  settings: Settings;
}

/** Serves until a signal comes, and then ends the process. */
export async function serveOverHttp({ path, modules, settings: given }: Served, options: HttpOptions): Promise<never> {
  const settings: Settings = { ...given, isRemote: true };
  const signalled = untilSignalled();
  // A request without a host is the guard's to refuse.
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requireHostHeader: false });
  try {
    const backend = new Backend(path, await Toolbox.open(modules, settings), settings);
    const url = `${await listen(server, options)}/mcp`;
    const gateway = new Gateway(backend, options, url);
    server.on('request', (request, response) => void gateway.answer(request, response));
    process.stderr.on('error', () => {
      // Clients still want answers when nobody reads the log any more.
    });
    process.stderr.write(`clew: listening on ${url}\n`);

    await signalled;
    server.close();
    return await exitAfter(Promise.all([backend.close(), gateway.close()]), () => releaseSettings(settings));
  } catch (error) {
    server.close();
    await releaseSettings(settings);
    throw error;
  }
}
