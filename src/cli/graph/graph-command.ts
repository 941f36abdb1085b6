import type { Command } from 'commander';
import { backup, compact, exportGraph, importGraph, restore, snapshots } from '../../operations/graph/upkeep.ts';
import type { Operation } from '../../operations/operation.ts';
import { perform, type Arguments } from '../../operations/perform.ts';
import { addMemoryOptions, withContext, type SharedOptions } from '../shared-options.ts';
import { print } from '../terminal.ts';
import { refuseRoutingWrite } from './routing-write.ts';

/** All of a large export would be longer than a string can be. */
const LINES_PER_PRINT = 1000;

interface GraphOptions extends SharedOptions {
  routing?: boolean;
  json?: boolean;
  at?: string;
  label?: string;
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
    .action((file: string, options: GraphOptions) =>
      options.routing ? refuseRoutingWrite() : run(importGraph, { file, label: options.label }, options),
    );
  add(backup, '<file>').action((file: string, options: GraphOptions) => run(backup, { file }, options));
  add(restore, '<file>')
    .option('--force', 'Replace a graph that is not empty')
    .action((file: string, options: GraphOptions) => run(restore, { file, force: options.force }, options));
  add(snapshots).action((options: GraphOptions) => run(snapshots, { routing: options.routing }, options));
  add(compact)
    .requiredOption('--keep <n>', 'How many snapshots stay')
    .action((options: GraphOptions) => run(compact, { keep: options.keep, routing: options.routing }, options));
}
