import type { Command } from 'commander';
import type { HttpFlags } from '../http/options.ts';
import { MODULES, type Module } from '../operations/modules.ts';
import { ArgumentError } from '../operations/perform.ts';
import { expandedPath } from '../operations/settings.ts';
import { addHttpFlags } from './http-flags.ts';
import { parseModules } from './module-names.ts';
import { addMemoryOptions, addPathOption, settingsFrom, type SharedOptions } from './shared-options.ts';

interface ServeOptions extends SharedOptions, HttpFlags {
  mcp?: true;
  http?: true;
  modules?: Module[];
}

async function serve(options: ServeOptions): Promise<void> {
  if (!options.mcp && !options.http) throw new ArgumentError('Say how to serve: --mcp for an agent, or --http.');
  const served = { path: expandedPath(options.path), modules: options.modules ?? [] };
  if (options.mcp) {
    const { serveOverStdio } = await import('../mcp/stdio.ts');
    return serveOverStdio({ ...served, settings: settingsFrom(options) });
  }
  const httpOptions = (await import('../http/options.ts')).resolveHttpOptions(options);
  const { serveOverHttp } = await import('../http/serve.ts');
  return serveOverHttp({ ...served, settings: settingsFrom(options) }, httpOptions);
}

export function addServeCommand(program: Command): void {
  const moduleNames = MODULES.map((module) => module.name).join(', ');
  const command = program
    .command('serve')
    .description('Run the MCP server')
    .option('--mcp', 'Speak MCP over standard input and output')
    .option('--modules <names>', `Also list the tools of these modules (${moduleNames})`, parseModules);
  addHttpFlags(addMemoryOptions(addPathOption(command))).action(serve);
}
