import type { Command } from 'commander';
import { supervise } from '../../base/checkpoint.ts';
import type { Context } from '../../operations/context.ts';
import { failureOf } from '../../operations/failure.ts';
import { ArgumentError } from '../../operations/perform.ts';
import { addDataOption, withContext, type SharedOptions } from '../shared-options.ts';
import { print, readStandardInput } from '../terminal.ts';
import { parsePayload, type Payload } from './payload.ts';

const EVENTS = ['start', 'read', 'edit'];
/** Another process may be building the index. The hook gives up quietly before its host would report a timeout. */
const PATIENCE_MS = 8000;

async function adviceFor(event: string, payload: Payload, context: Context): Promise<string> {
  if (event === 'start') {
    return (await import('../../operations/hooks/at-start.ts')).adviceAtStart(context, payload.conversation);
  }
  const files = event === 'read' ? payload.filesRead() : payload.filesEdited();
  if (files.length === 0) return '';
  return (await import('../../operations/hooks/after-tool.ts')).adviceAfterTool(context, files, payload.conversation);
}

async function answer(event: string, { dataDir }: SharedOptions): Promise<void> {
  if (!EVENTS.includes(event) || process.stdin.isTTY) {
    throw new ArgumentError(`Give one of ${EVENTS.join(', ')}, and the agent's JSON on standard input.`);
  }
  const payload = parsePayload(await readStandardInput());
  const deadline = Date.now() + PATIENCE_MS;
  supervise({ isCancelled: () => Date.now() > deadline });
  const text = await withContext({ dataDir, path: payload.folder }, (context) => adviceFor(event, payload, context));
  if (text !== '') print(JSON.stringify(payload.reply(text)));
}

/** It ends with 0 whatever happens, bad usage included: to a host, 2 means that the agent's call is to be blocked. */
export function addHookCommand(program: Command): void {
  const command = program
    .command('hook')
    .description("Answer a coding agent's hook, whose JSON is on standard input")
    .argument('[event]', EVENTS.join(', '));
  addDataOption(command)
    .exitOverride((error) => {
      throw Object.assign(error, { exitCode: 0 });
    })
    .action((event: string | undefined, options: SharedOptions) =>
      answer(event ?? '', options).catch((error: unknown) => {
        process.stderr.write(`clew: The hook adds nothing. ${failureOf(error).message}\n`);
      }),
    );
}
