import { setTimeout as sleep } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import { ClewError } from '../../base/errors.ts';
import { parseExactJson } from '../../base/exact-json.ts';
import { splitStatements } from '../../cypher/syntax/statements.ts';
import type { Context } from '../../operations/context.ts';
import { readQuery, writeQuery, type QueryReply } from '../../operations/graph/queries.ts';
import { csvOf, tableOf } from '../../operations/graph/row-formats.ts';
import { ArgumentError, perform } from '../../operations/perform.ts';
import { addMemoryOptions, addPathOption, withContext, type SharedOptions } from '../shared-options.ts';
import { print, printJson, readStandardInput } from '../terminal.ts';

const WATCH_PAUSE_MS = 250;
/** A slow query is run less often, so that watching takes a small share of a core. */
const PAUSE_PER_RUN_TIME = 4;

interface CypherOptions extends SharedOptions {
  file?: string;
  param?: [name: string, value: unknown][];
  at?: string;
  write?: boolean;
  code?: boolean;
  routing?: boolean;
  watch?: boolean;
  json?: boolean;
  csv?: boolean;
  timeoutMs?: string;
}

function parseValue(text: string): unknown {
  try {
    return parseExactJson(text);
  } catch (error) {
    if (error instanceof SyntaxError) return text;
    throw error;
  }
}

function addParam(pair: string, earlier: CypherOptions['param'] = []): CypherOptions['param'] {
  const equals = pair.indexOf('=');
  if (equals < 1) throw new ArgumentError(`--param takes NAME=VALUE, not "${pair}".`);
  return [...earlier, [pair.slice(0, equals), parseValue(pair.slice(equals + 1))]];
}

function ask(cypher: string, options: CypherOptions, context: Context): Promise<QueryReply> {
  const { param = [], timeoutMs, at, code, routing } = options;
  const args = { cypher, params: Object.fromEntries(param), timeout_ms: timeoutMs };
  if (options.write) return perform(writeQuery, args, context);
  return perform(readQuery, { ...args, snapshot_uri: at, code, routing }, context);
}

function show(reply: QueryReply, { json, csv }: CypherOptions): void {
  if (json) printJson(reply);
  else print(csv ? csvOf(reply) : tableOf(reply));
}

async function watch(cypher: string, options: CypherOptions, context: Context): Promise<never> {
  for (let shown: string | undefined; ;) {
    const started = performance.now();
    const reply = await ask(cypher, options, context);
    const rows = JSON.stringify(reply.rows);
    if (rows !== shown) show(reply, options);
    shown = rows;
    await sleep(Math.max(WATCH_PAUSE_MS, PAUSE_PER_RUN_TIME * (performance.now() - started)));
  }
}

async function statementsOf(query: string | undefined, file: string | undefined): Promise<string[] | undefined> {
  if (query !== undefined && file !== undefined) throw new ArgumentError('Give a query or a file, not both.');
  const fromInput = query === '-' || file === '-' ? await readStandardInput() : undefined;
  const text = fromInput ?? (file === undefined ? query : (await import('../../base/read-text.ts')).readText(file));
  if (text === undefined) return undefined;
  const { statements, rest } = splitStatements(text);
  const all = rest === '' ? statements : [...statements, rest];
  // The whole text keeps the lines and columns of its errors true.
  return all.length > 1 ? all : [text];
}

async function runInTurn(statements: readonly string[], run: (statement: string) => Promise<void>): Promise<void> {
  for (const [index, statement] of statements.entries()) {
    try {
      await run(statement);
    } catch (error) {
      if (statements.length === 1 || !(error instanceof ClewError)) throw error;
      throw new ClewError(error.code, `statement ${index + 1}: ${error.message}`, error.details);
    }
  }
}

async function runCypher(query: string | undefined, options: CypherOptions): Promise<void> {
  if (options.write && options.routing) {
    throw new ClewError('RESERVED', 'Only the routing and notes tools write their graph. Leave --routing out.');
  }
  if (options.write && (options.code || options.at !== undefined)) {
    throw new ClewError(
      'READ_ONLY',
      `${options.code ? 'The code index' : 'A snapshot'} can't be written. Drop --write.`,
    );
  }
  const statements = await statementsOf(query, options.file);
  if (options.watch && statements?.length !== 1) throw new ArgumentError('--watch takes exactly one query.');
  await withContext(options, async (context) => {
    const run = async (statement: string): Promise<void> => show(await ask(statement, options, context), options);
    if (!statements) return (await import('./repl.ts')).runRepl(run);
    return options.watch ? watch(statements[0]!, options, context) : runInTurn(statements, run);
  });
}

export function addCypherCommand(program: Command): void {
  const command = program
    .command('cypher')
    .description('Query graph memory or the code index in openCypher')
    .argument('[query]', 'With none, statements are read one by one, each ended by ;')
    .option('-f, --file <file>', 'Run the statements of a file, or with - of standard input')
    .option('--param <name=value>', 'A parameter: JSON if it parses, else text', addParam)
    .option(
      '--at <snapshot>',
      "Read an earlier snapshot: its URI, its commit's number, the start of its hash, or a date",
    )
    .option('--write', 'Allow changes; each statement is one commit')
    .addOption(new Option('--code', "Query the project's code index").conflicts('routing'))
    .option('--routing', 'Query the graph of routing and notes')
    .addOption(new Option('--watch', 'Print the rows again whenever they change').conflicts(['write', 'at']))
    .option('--timeout-ms <n>', 'How long a statement may run (default: 10000)')
    .addOption(new Option('-j, --json', "Print the tool's reply").conflicts('csv'))
    .option('--csv', 'Print the rows as CSV');
  addMemoryOptions(addPathOption(command)).action(runCypher);
}
