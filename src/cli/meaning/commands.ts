import type { Command } from 'commander';
import { meaningOff, meaningOn, meaningStatus } from '../../operations/meaning/operations.ts';
import type { Operation } from '../../operations/operation.ts';
import { type ReplyOptions, runTool } from '../routing/run-tool.ts';
import { addDataOption } from '../shared-options.ts';

export function addMeaningCommand(program: Command): void {
  const meaning = program
    .command('meaning')
    .description('Find notes and facts by meaning, with an optional local model');
  const add = (usage: string, operation: Operation, isDefault = false): Command => {
    const command = meaning.command(usage, { isDefault }).description(operation.summary);
    return addDataOption(command)
      .option('-j, --json', 'Print the result as JSON')
      .action(() =>
        runTool(operation, { model: command.args[0] }, command.opts<ReplyOptions>(), (output) =>
          operation.render(output).split('\n'),
        ),
      );
  };
  add('on', meaningOn).argument('[model]', 'A name on Hugging Face, or a folder (default: Xenova/all-MiniLM-L6-v2)');
  add('off', meaningOff);
  add('status', meaningStatus, true);
}
