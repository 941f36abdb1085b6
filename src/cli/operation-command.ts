// The one way in which an operation becomes a command.
import { Option, type Command } from 'commander';
import { warn } from '../base/checkpoint.ts';
import { ClewError } from '../base/errors.ts';
import { wordsOf, type OperationCommand } from '../operations/command.ts';
import { fieldsOf, type Field } from '../operations/fields.ts';
import type { CommandModule } from '../operations/modules.ts';
import type { Operation } from '../operations/operation.ts';
import { ArgumentError, perform, type Arguments } from '../operations/perform.ts';
import { helpFor, kebabCase, optionFor, switchOptions } from './input-options.ts';
import { addDataOption, addMemoryOptions, addPathOption, withContext, type SharedOptions } from './shared-options.ts';
import { hideProgress, print, printJson, printLines, readStandardInput } from './terminal.ts';

export interface CommandEntry {
  module: CommandModule;
  operation: Operation;
  definition: OperationCommand;
}

interface CommandOptions extends SharedOptions {
  json?: boolean;
  quiet?: boolean;
  stdin?: boolean;
}

/** Reads some of the operation's arguments from a command that has been parsed. */
type ArgumentReader = () => Arguments;

/** A command such as `rules add` goes into its group, which is made with the first of them. */
function addToProgram(program: Command, { module, operation, definition }: CommandEntry): Command {
  const groups = wordsOf(definition).slice(0, -1);
  const parent = groups.reduce(
    (outer, name) =>
      outer.commands.find((group) => group.name() === name) ??
      outer.command(name).description(module.commandGroups?.[name] ?? ''),
    program,
  );
  return parent
    .command(definition.usage.split(' ').slice(groups.length).join(' '), { isDefault: definition.isDefault })
    .description(definition.summary ?? operation.summary);
}

/** Undefined unless one of the command's positional arguments is named after the field, or after its alias. */
function positionalReader(command: Command, field: Field): ArgumentReader | undefined {
  const spellingOf = (argumentName: string): string | undefined =>
    [field.name, field.alias].find((name) => name !== undefined && kebabCase(name) === argumentName);
  const at = command.registeredArguments.findIndex((argument) => spellingOf(argument.name()));
  const argument = command.registeredArguments[at];
  if (!argument) return undefined;
  argument.description = helpFor(field);
  return () => {
    const value: unknown = command.processedArgs[at];
    const isWords = Array.isArray(value) && field.type === 'string';
    return { [spellingOf(argument.name())!]: isWords ? (value.length > 0 ? value.join(' ') : undefined) : value };
  };
}

function flagReader(command: Command, field: Field, flags: string | undefined): ArgumentReader {
  const option = optionFor(field, flags);
  command.addOption(option);
  return () => ({ [field.name]: command.getOptionValue(option.attributeName()) });
}

function addInputs(command: Command, { operation, definition }: CommandEntry): ArgumentReader {
  const { flags = {}, switches = [], implies = {} } = definition;
  const givenOtherwise = [implies, ...switches.map(({ gives }) => gives)];
  const readers = fieldsOf(operation)
    .filter(({ name }) => !givenOtherwise.some((inputs) => name in inputs))
    .map((field) => positionalReader(command, field) ?? flagReader(command, field, flags[field.name]));
  for (const [option, { gives }] of switchOptions(switches)) {
    command.addOption(option);
    readers.push(() => (command.getOptionValue(option.attributeName()) ? gives : {}));
  }
  return () => Object.assign({}, implies, ...readers.map((read) => read()));
}

function takesFolder({ usage }: OperationCommand): boolean {
  return usage.endsWith(' [project]');
}

function addSharedOptions(command: Command, { module, definition }: CommandEntry): void {
  if (definition.stdin) command.option('--stdin', `Also read ${definition.stdin} from standard input, one to a line`);
  if (definition.renderQuietly) command.option('-q, --quiet', 'Print as little as possible');
  for (const flags of definition.ignoredFlags ?? []) command.addOption(new Option(flags).hideHelp());
  if (module.needsProject || module.mayUseProject) addPathOption(command);
  if (module.needsProject && !takesFolder(definition)) {
    command.option('--init', 'Index the project first if it has no index');
  }
  if (module.isMemory) addMemoryOptions(command);
  else addDataOption(command);
  command.option('-j, --json', 'Print the result as JSON');
}

async function withStandardInput(args: Arguments, input: string): Promise<Arguments> {
  const lines = (await readStandardInput()).split(/\r?\n/).filter((line) => line.trim() !== '');
  return { ...args, [input]: [args[input] ?? [], lines].flat() };
}

function show(output: unknown, { operation, definition }: CommandEntry, { json, quiet }: CommandOptions): void {
  for (const warning of (output as { warnings?: string[] } | undefined)?.warnings ?? []) warn(warning);
  if (json) printJson(output);
  else if (quiet && definition.renderQuietly) print(definition.renderQuietly(output));
  else if (definition.lines) printLines(definition.lines(output));
  else print((definition.render ?? operation.render)(output));
}

async function run(command: Command, entry: CommandEntry, typed: Arguments): Promise<void> {
  const { module, operation, definition } = entry;
  const options = command.opts<CommandOptions>();
  const given = definition.stdin && options.stdin ? await withStandardInput(typed, definition.stdin) : typed;
  const args = definition.resolvePaths?.(given, options.path) ?? given;
  const path =
    (takesFolder(definition) ? (command.processedArgs.at(-1) as string | undefined) : undefined) ?? options.path;
  if (options.quiet) hideProgress();
  try {
    show(await withContext({ ...options, path }, (context) => perform(operation, args, context)), entry, options);
  } catch (error) {
    throw module.takesSpeech && error instanceof ArgumentError ? new ClewError(error.code, error.message) : error;
  }
}

export function addOperationCommand(program: Command, entry: CommandEntry): void {
  const command = addToProgram(program, entry);
  const readArguments = addInputs(command, entry);
  addSharedOptions(command, entry);
  command.action(() => run(command, entry, readArguments()));
}
