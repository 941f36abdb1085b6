import { Option, type Command } from 'commander';
import { addPathOption, type SharedOptions } from '../shared-options.ts';
import type { InstallOptions } from './install-command.ts';

function addEditingCommand(program: Command, direction: 'install' | 'uninstall', defaultTarget: string): Command {
  const location = new Option('-l, --location <location>', 'For all your projects, or for the current folder');
  return program
    .command(direction)
    .option('-t, --target <ids>', 'Agents, such as claude,cursor; auto for those in use; or all', defaultTarget)
    .addOption(location.choices(['global', 'local']).default('global'))
    .option('-y, --yes', 'Do not ask')
    .option('--dry-run', 'Name the files that would change')
    .action(async (options: InstallOptions) => (await import('./install-command.ts')).runInstaller(direction, options));
}

/** Only the definitions: each command's code is loaded when it runs. */
export function addInstallCommands(program: Command): void {
  addEditingCommand(program, 'install', 'auto')
    .description('Add Clew to your coding agents')
    .option('--print', "Show each agent's file and entry, to add by hand")
    .option('--hooks', 'Also add hooks, which bring notes and callers to the agent unasked')
    .option('--modules <names>', 'Have the server list the tools of these modules too')
    .option('--data-dir <folder>', 'Have the server keep graph memory there')
    .option('--env <name=value>', 'Give the server a variable; may be repeated', (pair, pairs: string[] = []) => [
      ...pairs,
      pair,
    ]);
  addEditingCommand(program, 'uninstall', 'all').description(
    'Take Clew out of your coding agents; indexes and memory stay',
  );
  addPathOption(program.command('doctor'))
    .description("Check the project, its index, graph memory and each agent's entry")
    .option('--data-dir <folder>', 'Where graph memory is kept')
    .action(async (options: SharedOptions) => (await import('./doctor-command.ts')).runDoctor(options));
}
