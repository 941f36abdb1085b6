import { Option, type Command } from 'commander';

/** Adds `--http` and its settings to `serve`. They are checked only once the server's code has been loaded. */
export function addHttpFlags(command: Command): Command {
  command.addOption(new Option('--http', 'Speak MCP and REST over HTTP').conflicts('mcp'));
  const settings = [
    new Option('--host <address>', 'The address to listen on').default('127.0.0.1', '127.0.0.1'),
    new Option('--port <number>', 'The port, or 0 for any free one').default('7431', '7431'),
    new Option('--public-url <url>', 'The URL of /mcp behind a TLS proxy'),
    new Option('--max-body <bytes>', 'The largest body of a request').default('4194304', '4194304'),
    new Option('--rate-limit <requests>', "A client's requests in a minute, or 0 for any number").default('600', '600'),
  ];
  for (const setting of settings) command.addOption(setting.conflicts('mcp').helpGroup('With --http:'));
  return command;
}
