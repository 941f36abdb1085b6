import { Option, type Command } from 'commander';
import { Context } from '../operations/context.ts';
import { locate } from '../operations/location.ts';
import { Resources } from '../operations/resources.ts';
import { releaseSettings, resolveSettings, type Settings } from '../operations/settings.ts';

/** The flags that say where a command works, whichever of them it has. */
export interface SharedOptions {
  path?: string;
  init?: boolean;
  dataDir?: string;
  ephemeral?: boolean;
  readOnly?: boolean;
}

export function addPathOption(command: Command): Command {
  return command.option('-p, --path <folder>', 'A folder in the project (default: the current one)');
}

export function addDataOption(command: Command): Command {
  return command.option('--data-dir <folder>', 'Where graph memory, rules, synonyms and scopes are kept');
}

export function addMemoryOptions(command: Command): Command {
  return addDataOption(command)
    .addOption(new Option('--ephemeral', 'Use a graph memory that ends with the process').conflicts('dataDir'))
    .option('--read-only', 'Refuse to change what is stored');
}

export function settingsFrom({ dataDir, ephemeral, readOnly, path }: SharedOptions): Settings {
  return resolveSettings({ dataDir, ephemeral, readOnly }, path);
}

/** Runs a command's work on this thread, and closes whatever it opened. */
export async function withContext<Result>(
  options: SharedOptions,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const settings = settingsFrom(options);
  const resources = new Resources(settings);
  const location = locate(options.path, settings);
  try {
    return await work(new Context(resources, options.init ? { ...location, mayIndex: true } : location));
  } finally {
    resources.close();
    await releaseSettings(settings);
  }
}
