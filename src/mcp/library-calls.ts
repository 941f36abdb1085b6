import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { locate } from '../operations/location.ts';
import { GRAPH_MODULE } from '../operations/modules.ts';
import { failureReply } from '../operations/reply.ts';
import type { Settings } from '../operations/settings.ts';
import type { Dispatcher } from './dispatcher.ts';

/**
 * Adds the request `clew/call`, through which a program in another language uses the library. Tools won't do for that,
 * since they answer in text that is cut to fit a model. It reaches any folder, so it is only for the parent process.
 */
export function serveLibraryCalls(mcp: McpServer, settings: Settings, dispatcher: Dispatcher): McpServer {
  const params = z.object({
    name: z.string(),
    arguments: z.record(z.string(), z.unknown()),
    root: z.string().optional(),
  });
  mcp.server.setRequestHandler('clew/call', { params }, async ({ name, arguments: args, root }, { mcpReq }) => {
    const location = root === undefined ? locate(undefined, settings) : { folder: root, isRoot: true, mayIndex: true };
    const { text, isError } = await dispatcher
      .run({ operation: name, of: root === undefined ? 'memory' : 'project', args }, location, {
        signal: mcpReq.signal,
      })
      .catch((error: unknown) => failureReply(error, GRAPH_MODULE));
    return { json: text, isError };
  });
  return mcp;
}
