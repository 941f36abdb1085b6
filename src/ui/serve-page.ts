import { createServer, type Server } from 'node:http';
import { warn } from '../base/checkpoint.ts';
import { ClewError } from '../base/errors.ts';
import { listen, untilSignalled } from '../http/listen.ts';
import { sendFailure } from '../http/responses.ts';
import { Dispatcher } from '../mcp/dispatcher.ts';
import { exitAfter } from '../mcp/lifetime.ts';
import { failureOf } from '../operations/failure.ts';
import { type Location, requireFolder } from '../operations/location.ts';
import type { Settings } from '../operations/settings.ts';
import { readAssets } from './assets.ts';
import { openBrowser } from './open-browser.ts';
import { respond } from './respond.ts';

const HOST = '127.0.0.1';
const USUAL_PORT = 7432;

interface PageOptions {
  settings: Settings;
  location: Location;
  port: number | undefined;
  opensBrowser: boolean;
}

async function listenOnLoopback(server: Server, port: number | undefined): Promise<string> {
  try {
    return await listen(server, { host: HOST, port: port ?? USUAL_PORT });
  } catch (error) {
    const isTaken = error instanceof ClewError && error.code === 'BUSY';
    if (isTaken && port === undefined) return listen(server, { host: HOST, port: 0 });
    throw error;
  }
}

/** Serves the page until the user stops it, and then ends the process. */
export async function servePage({ settings, location, port, opensBrowser }: PageOptions): Promise<never> {
  requireFolder(location.folder);
  const site = { assets: readAssets(), dispatcher: new Dispatcher(settings), location };
  const server = createServer((request, response) => {
    respond(site, request, response).catch((error: unknown) => sendFailure(response, error));
  });
  const stopped = untilSignalled();
  const url = `${await listenOnLoopback(server, port)}/`;
  warn(`listening on ${url}`);
  if (opensBrowser) openBrowser(url);
  site.dispatcher.warmUp(location).catch((error: unknown) => warn(failureOf(error).message));
  await stopped;
  server.close();
  return exitAfter(site.dispatcher.close(), async () => server.closeAllConnections());
}
