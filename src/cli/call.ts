import type { Command } from 'commander';
import { isRecord } from '../base/collections.ts';
import { messageOf } from '../base/errors.ts';
import { parseExactJson } from '../base/exact-json.ts';
import { Context } from '../operations/context.ts';
import { toolNamed } from '../operations/modules.ts';
import { ArgumentError, type Arguments } from '../operations/perform.ts';
import { splitProjectPath, toolText } from '../operations/reply.ts';
import { addMemoryOptions, addPathOption, withContext, type SharedOptions } from './shared-options.ts';
import { print, readStandardInput } from './terminal.ts';

const EXAMPLE = `Give one JSON object, such as '{"query": "retry"}'.`;

function parseObject(json: string): Arguments {
  let value: unknown;
  try {
    value = parseExactJson(json);
  } catch (error) {
    throw new ArgumentError(`The arguments are not JSON: ${messageOf(error)}. ${EXAMPLE}`);
  }
  if (isRecord(value)) return value;
  throw new ArgumentError(`The arguments are not an object. ${EXAMPLE}`);
}

async function call(tool: string, json: string, options: SharedOptions): Promise<void> {
  const entry = await toolNamed(tool);
  const given = parseObject(json === '-' ? await readStandardInput() : json);
  const text = await withContext(options, (context) => {
    const { location, args } = splitProjectPath(given, context.settings);
    return toolText(entry, args, location ? new Context(context.resources, location) : context);
  });
  print(text);
}

export function addCallCommand(program: Command): void {
  const command = program
    .command('call')
    .description("Call an MCP tool and print the tool's reply")
    .argument('<tool>', "The tool's name")
    .argument('[json]', 'Its arguments, or - to read them from standard input', '{}');
  addMemoryOptions(addPathOption(command)).action(call);
}
