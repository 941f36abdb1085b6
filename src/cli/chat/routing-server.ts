import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ClewError, type ErrorCode } from '../../base/errors.ts';
import { builtFile } from '../../base/package-files.ts';
import type { RoutingReply } from '../../operations/routing/reply-lines.ts';

/** A server process with the routing tools, and an MCP client's connection to it. */
export class RoutingServer {
  readonly processId: number;
  readonly #client: Client;

  private constructor(client: Client, processId: number) {
    this.#client = client;
    this.processId = processId;
  }

  static async start(flags: readonly string[], variables: Record<string, string> = {}): Promise<RoutingServer> {
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [builtFile('cli.js'), 'serve', '--mcp', '--modules', 'routing', ...flags],
      env: { ...(process.env as Record<string, string>), ...variables },
    });
    const client = new Client({ name: 'clew', version: CLEW_VERSION });
    await client.connect(transport);
    return new RoutingServer(client, transport.pid!);
  }

  /** A tool's failure is thrown. */
  async call(name: string, args: Record<string, unknown> = {}): Promise<RoutingReply> {
    const { content, isError } = await this.#client.callTool({ name, arguments: args });
    const reply: unknown = JSON.parse(content.map((part) => (part.type === 'text' ? part.text : '')).join(''));
    if (!isError) return reply as RoutingReply;
    const { error } = reply as { error: { code: ErrorCode; message: string } };
    throw new ClewError(error.code, error.message);
  }

  close(): Promise<void> {
    return this.#client.close();
  }
}
