import { createInterface } from 'node:readline';
import { ClewError } from '../../base/errors.ts';
import { ArgumentError } from '../../operations/perform.ts';
import type { SharedOptions } from '../shared-options.ts';
import { printLines } from '../terminal.ts';
import { COMMANDS, Conversation } from './conversation.ts';
import { RoutingServer } from './routing-server.ts';
import { registerSampleOnce, SAMPLE_DESCRIPTION, SAMPLE_VARIABLES } from './sample.ts';

const QUIT = /^\/(?:quit|exit)$/i;

export function printTurn([summary, ...details]: readonly string[]): void {
  printLines([`Clew > ${summary}`, ...details]);
}

/** A tool's failure doesn't end the conversation, but sets a pipe's exit code. */
async function takeTurn(conversation: Conversation, line: string): Promise<void> {
  try {
    printTurn(await conversation.respondTo(line));
  } catch (error) {
    if (!(error instanceof ClewError)) throw error;
    process.stderr.write(`${error.code}: ${error.message}\n`);
    if (!process.stdin.isTTY) process.exitCode = 1;
  }
}

async function converse(conversation: Conversation): Promise<void> {
  const output = process.stdin.isTTY ? process.stdout : undefined;
  const lines = createInterface({ input: process.stdin, output, prompt: 'You > ' });
  let isOpen = true;
  lines.once('close', () => (isOpen = false));
  try {
    lines.prompt();
    for await (const typed of lines) {
      const line = typed.trim();
      if (QUIT.test(line)) return;
      if (line !== '') await takeTurn(conversation, line);
      if (isOpen) lines.prompt();
    }
    output?.write('\n');
  } finally {
    lines.close();
    process.stdin.destroy();
  }
}

export async function chat({
  sample,
  dataDir,
  ephemeral,
  readOnly,
}: SharedOptions & { sample?: boolean }): Promise<void> {
  if (readOnly) throw new ArgumentError('A chat records what it routes. Drop --read-only.');
  const isTemporary = ephemeral || (sample && dataDir === undefined);
  const stored = dataDir === undefined ? [] : ['--data-dir', dataDir];
  const server = await RoutingServer.start(isTemporary ? ['--ephemeral'] : stored, sample ? SAMPLE_VARIABLES : {});
  try {
    if (sample) await registerSampleOnce(server);
    const invitation = sample ? `${SAMPLE_DESCRIPTION} Try "Open Zivil."` : 'Say which project to open.';
    if (process.stdin.isTTY) printLines([invitation, `Commands: ${COMMANDS}`]);
    await converse(new Conversation(server));
  } finally {
    await server.close();
  }
}
