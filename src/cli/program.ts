import { Command, CommanderError } from 'commander';
import { failureOf } from '../operations/failure.ts';
import { entriesOf, findEntry, MODULES } from '../operations/modules.ts';
import { ArgumentError } from '../operations/perform.ts';
import { addCallCommand } from './call.ts';
import { addOperationCommand, commandNameOf } from './operation-command.ts';
import { ROUTING_COMMANDS } from './routing/names.ts';
import { addServeCommand } from './serve.ts';
import { endProgress, prepareTerminal, print } from './terminal.ts';

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;
const NOTE_COMMANDS = ['remember', 'recall', 'forget', 'notes'];

async function addInstallCommands(program: Command): Promise<void> {
  (await import('./install/commands.ts')).addInstallCommands(program);
}

async function addRoutingCommands(program: Command): Promise<void> {
  (await import('./routing/commands.ts')).addRoutingCommands(program);
}

async function addNoteCommands(program: Command): Promise<void> {
  (await import('./notes/commands.ts')).addNoteCommands(program);
}

async function addMeaningCommand(program: Command): Promise<void> {
  (await import('./meaning/commands.ts')).addMeaningCommand(program);
}

/** Defining a command loads its module, so all are defined only when no single one is asked for. */
async function addCommands(program: Command, wanted: string | undefined): Promise<void> {
  if (wanted === '--version' || wanted === '-V') return;
  if (wanted === 'serve') return addServeCommand(program);
  if (wanted === 'ui') return (await import('./ui.ts')).addUiCommand(program);
  if (wanted === 'hook') return (await import('./hook/command.ts')).addHookCommand(program);
  if (wanted === 'call') return addCallCommand(program);
  if (wanted === 'cypher') return (await import('./graph/cypher-command.ts')).addCypherCommand(program);
  if (wanted === 'meaning') return addMeaningCommand(program);
  if (wanted === 'install' || wanted === 'uninstall' || wanted === 'doctor') return addInstallCommands(program);
  if (wanted && ROUTING_COMMANDS.includes(wanted)) return addRoutingCommands(program);
  if (wanted && NOTE_COMMANDS.includes(wanted)) return addNoteCommands(program);
  const entry = wanted && (await findEntry((operation) => commandNameOf(operation) === wanted));
  if (entry) return addOperationCommand(program, entry);

  for (const each of await entriesOf(MODULES)) if (each.operation.command) addOperationCommand(program, each);
  (await import('./graph/commands.ts')).addGraphCommands(program);
  (await import('./tuning/commands.ts')).addTuningCommands(program);
  await addNoteCommands(program);
  await addRoutingCommands(program);
  (await import('./team/commands.ts')).addTeamCommand(program);
  await addMeaningCommand(program);
  addCallCommand(program);
  addServeCommand(program);
  (await import('./ui.ts')).addUiCommand(program);
  await addInstallCommands(program);
  (await import('./hook/command.ts')).addHookCommand(program);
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
  await addCommands(program, undefined);
  return program;
}

export async function runCommandLine(args: readonly string[]): Promise<void> {
  prepareTerminal();
  const program = newProgram();
  try {
    await addCommands(program, args[0]);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}
