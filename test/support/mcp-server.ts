import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { CLI, isolatedEnvironment } from './clew-command.ts';

interface ServerOptions {
  args?: string[];
  env?: Record<string, string>;
  era?: 'legacy' | 'modern';
  roots?: string[];
  name?: string;
}

/** The SDK's client, connected to the built server until the test ends. */
export async function connect(
  cwd: string,
  { args = [], env, era = 'legacy', roots, name = 'test' }: ServerOptions = {},
) {
  const client = new Client(
    { name, version: '1' },
    {
      versionNegotiation: { mode: era === 'modern' ? { pin: '2026-07-28' } : 'legacy' },
      capabilities: roots ? { roots: {} } : {},
    },
  );
  if (roots) {
    client.setRequestHandler('roots/list', () => ({ roots: roots.map((root) => ({ uri: pathToFileURL(root).href })) }));
  }
  const command = { command: process.execPath, args: [CLI, 'serve', '--mcp', ...args] };
  await client.connect(new StdioClientTransport({ ...command, cwd, env: isolatedEnvironment(env) }));
  onTestFinished(() => client.close());
  return {
    client,
    toolNames: async () => (await client.listTools()).tools.map((tool) => tool.name),
    async call(tool: string, input: Record<string, unknown> = {}, options = {}) {
      const { content, isError } = await client.callTool({ name: tool, arguments: input }, options);
      return { text: content.map((part) => (part.type === 'text' ? part.text : '')).join(), isError: !!isError };
    },
  };
}

/** The server's bare process, after its handshake, for what a well-behaved client can't do. */
export async function startRaw(cwd: string, env: Record<string, string> = {}, launcher: string[] = []) {
  const child = spawn(process.execPath, [...launcher, CLI, 'serve', '--mcp'], { cwd, env: isolatedEnvironment(env) });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const receive = async () => JSON.parse((await lines.next()).value);
  const clientInfo = { name: 'test', version: '1' };
  send({ id: 0, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
  await receive();
  send({ method: 'notifications/initialized' });
  return { child, closed, send, receive };
}
