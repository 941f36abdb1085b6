import type { Command } from 'commander';
import type * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import type { Operation } from '../../operations/operation.ts';
import { ArgumentError, perform, type Arguments } from '../../operations/perform.ts';
import { addMemoryOptions, withContext, type SharedOptions } from '../shared-options.ts';
import { print } from '../terminal.ts';

const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

export interface ReplyOptions extends SharedOptions {
  json?: boolean;
}

export function addReplyOptions(command: Command): Command {
  return addMemoryOptions(command).option('-j, --json', 'Print the result as JSON');
}

/** Stored text may come from a teammate, and must neither steer the terminal nor start a line of its own. */
export function printLines(lines: readonly string[]): void {
  print(lines.map((line) => line.replace(CONTROL_CHARACTERS, ' ')).join('\n'));
}

export function summaryOf({ summary }: { summary: string }): string[] {
  return [summary];
}

export async function runTool<Output>(
  operation: Operation<string, z.ZodObject, Output>,
  args: Arguments,
  options: ReplyOptions,
  describe: (output: Output) => string[],
): Promise<void> {
  const output = await withContext(options, (context) => perform(operation, args, context)).catch((error: unknown) => {
    // What was said is data, so a blank or overlong text is a failure like any other, and no wrong usage.
    throw error instanceof ArgumentError ? new ClewError(error.code, error.message) : error;
  });
  if (options.json) print(JSON.stringify(output));
  else printLines(describe(output));
}
