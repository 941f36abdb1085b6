import type { Command } from 'commander';
import { backup, compact, exportGraph, importGraph, restore, snapshots } from '../../operations/graph/upkeep.ts';
import type { Operation } from '../../operations/operation.ts';
import { perform, type Arguments } from '../../operations/perform.ts';
import { addMemoryOptions, withContext, type SharedOptions } from '../shared-options.ts';
import { print } from '../terminal.ts';

/** All of a large export would be longer than a string can be. */
const LINES_PER_PRINT = 1000;

interface GraphOptions extends SharedOptions {
  routing?: boolean;
  json?: boolean;
  at?: string;
  label?: string;
  id?: string;
  idPrefix?: string;
  fromPrefix?: string;
  toPrefix?: string;
  numeric?: string[];
  force?: boolean;
  keep?: string;
}

async function run(operation: Operation, args: Arguments, options: GraphOptions): Promise<void> {
  const output = await withContext(options, (context) => perform(operation, args, context));
  print(options.json ? JSON.stringify(output) : operation.render(output));
}

async function runExport(options: GraphOptions): Promise<void> {
  const args = { snapshot_uri: options.at, routing: options.routing };
  const lines = await withContext(options, (context) => perform(exportGraph, args, context));
  for (let at = 0; at < lines.length; at += LINES_PER_PRINT)
    print(exportGraph.render(lines.slice(at, at + LINES_PER_PRINT)));
}

function addColumn(column: string, earlier: string[] = []): string[] {
  return [...earlier, column];
}

function runImport(file: string, options: GraphOptions): Promise<void> {
  const { label, id, numeric, routing } = options;
  const prefixes = { id_prefix: options.idPrefix, from_prefix: options.fromPrefix, to_prefix: options.toPrefix };
  return run(importGraph, { file, label, id, numeric, routing, ...prefixes }, options);
}

export function addGraphCommand(program: Command): void {
  const graph = program.command('graph').description('Export, import, back up and compact graph memory');
  const add = (operation: Operation, positional = ''): Command => {
    const command = graph.command(`${operation.name} ${positional}`.trim()).description(operation.summary);
    addMemoryOptions(command).option('--routing', 'Use the graph of routing and notes; a backup always holds both');
    return operation === exportGraph ? command : command.option('-j, --json', 'Print the result as JSON');
  };
  add(exportGraph).option('--at <snapshot>', 'An earlier snapshot, named as for clew cypher').action(runExport);
  add(importGraph, '<file>')
    .option('--label <label>', 'The label of the nodes that have none')
    .option('--id <column>', 'The column or field that holds the id (default: id)')
    .option('--id-prefix <text>', "Put this before each id, to keep two tables' ids apart")
    .option('--from-prefix <text>', 'The prefix of from_id, where it differs from --id-prefix')
    .option('--to-prefix <text>', 'The prefix of to_id, likewise')
    .option('--numeric <columns>', 'CSV columns that hold numbers such as 9.50, parted by commas', addColumn)
    .action(runImport);
  add(backup, '<file>').action((file: string, options: GraphOptions) => run(backup, { file }, options));
  add(restore, '<file>')
    .option('--force', 'Replace a graph that is not empty')
    .action((file: string, options: GraphOptions) => run(restore, { file, force: options.force }, options));
  add(snapshots).action((options: GraphOptions) => run(snapshots, { routing: options.routing }, options));
  add(compact)
    .requiredOption('--keep <n>', 'How many snapshots stay')
    .action((options: GraphOptions) => run(compact, { keep: options.keep, routing: options.routing }, options));
}
