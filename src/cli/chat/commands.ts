import type { Command } from 'commander';
import { addMemoryOptions, type SharedOptions } from '../shared-options.ts';

export function addChatCommands(program: Command): void {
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
