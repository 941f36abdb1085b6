import type { Command } from 'commander';
import { routeRequest } from '../../operations/routing/routes.ts';
import { addMemoryOptions, type SharedOptions } from '../shared-options.ts';
import { addRegisteringCommands } from './registering-commands.ts';
import { describeReply, nextCommandOf } from './reply-text.ts';
import { addReplyOptions, runTool, type ReplyOptions } from './run-tool.ts';

export function addRoutingCommands(program: Command): void {
  addReplyOptions(program.command('route <utterance...>'))
    .description('Find the project that a request names')
    .action((words: string[], options: ReplyOptions) =>
      runTool(routeRequest, { utterance: words.join(' ') }, options, (route) => [
        ...describeReply(route),
        ...nextCommandOf(route),
      ]),
    );
  addRegisteringCommands(program);
  addMemoryOptions(program.command('chat'))
    .description('Route requests in a conversation, which teaches Clew what you call your projects')
    .option(
      '--sample',
      'Use three sample projects, which are temporary unless --data-dir names a folder to keep them in',
    )
    .action(async (options: SharedOptions & { sample?: boolean }) => (await import('./chat.ts')).chat(options));
  program
    .command('demo')
    .description('Show and check routing over MCP, on a temporary graph')
    .action(async () => (await import('./demo.ts')).demo());
}
