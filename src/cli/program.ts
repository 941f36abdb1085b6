import { Command, CommanderError } from 'commander';
import { commandsOf, wordsOf } from '../operations/command.ts';
import { failureOf } from '../operations/failure.ts';
import { COMMAND_MODULES, type CommandModule } from '../operations/modules.ts';
import { ArgumentError } from '../operations/perform.ts';
import { addOperationCommand, type CommandEntry } from './operation-command.ts';
import { endProgress, prepareTerminal, print } from './terminal.ts';

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

/** The commands that are no single operation: they serve, converse, or set an agent up. */
const OTHER_COMMANDS: { names: string[]; load(): Promise<(program: Command) => void> }[] = [
  { names: ['cypher'], load: async () => (await import('./cypher/command.ts')).addCypherCommand },
  { names: ['chat', 'demo'], load: async () => (await import('./chat/commands.ts')).addChatCommands },
  { names: ['call'], load: async () => (await import('./call.ts')).addCallCommand },
  { names: ['serve'], load: async () => (await import('./serve.ts')).addServeCommand },
  { names: ['ui'], load: async () => (await import('./ui.ts')).addUiCommand },
  {
    names: ['install', 'uninstall', 'doctor'],
    load: async () => (await import('./install/commands.ts')).addInstallCommands,
  },
  { names: ['hook'], load: async () => (await import('./hook/command.ts')).addHookCommand },
];

async function commandsIn(module: CommandModule): Promise<CommandEntry[]> {
  const operations = await module.load();
  return operations.flatMap((operation) =>
    commandsOf(operation).map((definition) => ({ module, operation, definition })),
  );
}

/** The commands whose first word is `name`. It loads modules in turn, and no more than it takes to find them. */
async function commandsNamed(name: string): Promise<CommandEntry[]> {
  const owner = COMMAND_MODULES.find(
    ({ commandGroups = {}, frequentCommands = [] }) => name in commandGroups || frequentCommands.includes(name),
  );
  for (const module of owner ? [owner] : COMMAND_MODULES) {
    const found = (await commandsIn(module)).filter(({ definition }) => wordsOf(definition)[0] === name);
    if (found.length > 0) return found;
  }
  return [];
}

async function addAllCommands(program: Command): Promise<void> {
  for (const module of COMMAND_MODULES)
    for (const entry of await commandsIn(module)) addOperationCommand(program, entry);
  for (const { load } of OTHER_COMMANDS) (await load())(program);
}

/** Defining a command loads its module, so all are defined only when no single one is asked for. */
async function addWantedCommands(program: Command, wanted: string): Promise<void> {
  if (wanted === '--version' || wanted === '-V') return;
  const other = OTHER_COMMANDS.find(({ names }) => names.includes(wanted));
  if (other) return (await other.load())(program);
  const entries = await commandsNamed(wanted);
  for (const entry of entries) addOperationCommand(program, entry);
  if (entries.length === 0) await addAllCommands(program);
}

function report(error: unknown): number {
  // Commander has printed its message, or the help or version that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
  endProgress();
  const { code, message } = failureOf(error);
  process.stderr.write(`${code}: ${message}\n`);
  return error instanceof ArgumentError ? EXIT_USAGE : EXIT_FAILURE;
}

function newProgram(): Command {
  return new Command('clew')
    .description('A code graph and a graph memory for coding agents')
    .version(CLEW_VERSION)
    .showHelpAfterError('Add --help to see the usage.')
    .configureOutput({ writeOut: (text) => print(text.trimEnd()) })
    .exitOverride();
}

/** The command line with every command defined. */
export async function wholeProgram(): Promise<Command> {
  const program = newProgram();
  await addAllCommands(program);
  return program;
}

export async function runCommandLine(args: readonly string[]): Promise<void> {
  prepareTerminal();
  const program = newProgram();
  try {
    await addWantedCommands(program, args[0] ?? '');
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}
