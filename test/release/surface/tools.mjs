import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { namesAfter } from './build.mjs';

function schemaLines(subject, { properties, required = [] }) {
  return [
    ...required.map((name) => `${subject} requires ${name}`),
    ...Object.entries(properties).flatMap(([name, { type = [], enum: choices = [], alias = [] }]) => [
      ...[name, alias].flat().map((each) => `${subject} takes ${each}`),
      ...[type].flat().map((each) => `${subject} takes ${name} as ${each}`),
      ...choices.map((choice) => `${subject} takes ${name} = ${choice}`),
    ]),
  ];
}

/** A tool also takes arguments that its schema leaves out. It names them all when it refuses one. */
async function acceptedBy(client, name) {
  const { content } = await client.callTool({ name, arguments: { noSuchArgument: 1 } });
  return namesAfter('It takes', content[0].text.replace(/ \(.*?\)/g, ''));
}

export async function toolLines({ cli, env, folder, run }) {
  const modules = namesAfter('The modules are', await run(['serve', '--mcp', '--modules', 'none']));
  // The tools for code are listed only where there is an index.
  await run(['init', '--force']);
  const args = [cli, 'serve', '--mcp', '--modules', modules.join()];
  const client = new Client({ name: 'surface', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: folder }));
  try {
    const lines = modules.map((name) => `module ${name}`);
    for (const { name, inputSchema } of (await client.listTools()).tools) {
      const subject = `tool ${name}`;
      const accepted = await acceptedBy(client, name);
      lines.push(subject, ...schemaLines(subject, inputSchema), ...accepted.map((each) => `${subject} takes ${each}`));
    }
    return lines;
  } finally {
    await client.close();
  }
}
