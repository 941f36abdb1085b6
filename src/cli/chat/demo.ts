import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ClewError } from '../../base/errors.ts';
import { printLines } from '../terminal.ts';
import { printTurn } from './chat.ts';
import { Conversation } from './conversation.ts';
import { RoutingServer } from './routing-server.ts';
import { registerSample, SAMPLE_DESCRIPTION, SAMPLE_VARIABLES } from './sample.ts';

/** What the user says, and what the response must hold. */
type Turn = [said: string, ...expected: string[]];

function check(isTrue: boolean, claim: string): void {
  if (!isTrue) throw new ClewError('INTERNAL', `The demo expected ${claim}. This is a fault in Clew.`);
}

async function play(conversation: Conversation, heading: string, ...turns: Turn[]): Promise<void> {
  printLines(['', heading]);
  for (const [said, ...expected] of turns) {
    printLines([`You > ${said}`]);
    const response = await conversation.respondTo(said);
    printTurn(response);
    for (const part of expected) check(response.join('\n').includes(part), `"${part}" in the response`);
  }
}

async function headOf(server: RoutingServer): Promise<number> {
  return (await server.call('whats_running')).head;
}

async function teach(server: RoutingServer): Promise<void> {
  await registerSample(server);
  const conversation = new Conversation(server);
  const head = await headOf(server);
  await play(conversation, '1. A misheard name is asked about, and nothing is written yet.', [
    'Open Zivil, then fix Portfolio.',
    'Did you mean Rivvl?',
    'needs_confirmation',
  ]);
  check((await headOf(server)) === head, 'no commit before the answer');
  await play(conversation, '2. One confirmation teaches it.', ['yes', 'Rivvl on desktop', 'pronunciation: zivil.']);
}

async function recollect(server: RoutingServer): Promise<void> {
  const conversation = new Conversation(server);
  await play(conversation, '3. The new process remembers.', [
    'Open Zivil.',
    'answered_from_memory',
    'Rivvl on desktop',
  ]);
  await play(
    conversation,
    '4. Two projects with one name are never guessed between.',
    ['Open Portfolio.', 'needs_clarification', 'Portfolio on build-box', 'Portfolio on laptop'],
    ['laptop', 'Selected Portfolio on laptop.'],
    ['Open Portfolio.', 'needs_clarification', 'Last time you chose Portfolio on laptop.'],
    ['/cancel', 'Cancelled.'],
  );
  await play(
    conversation,
    '5. The graph answers questions too.',
    ['/blast build-box', 'Project: Portfolio', 'Task: Rebuild the gallery (queued)', 'Portfolio on laptop (connected)'],
    ['/running', 'Task: Rebuild the gallery', 'Portfolio on build-box (offline)'],
    ['/history Rivvl', 'answered_from_memory', '2 recent requests', 'Z  Open Zivil.'],
    ['/why zivil', 'a confirmed alias of Rivvl', 'Z: Open Zivil, then fix Portfolio.'],
  );
}

export async function demo(): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'clew-demo-'));
  try {
    printLines([SAMPLE_DESCRIPTION]);
    for (const act of [teach, recollect]) {
      const server = await RoutingServer.start(['--data-dir', dataDir], SAMPLE_VARIABLES);
      printLines(['', `Started an MCP server: process ${server.processId}.`]);
      await act(server).finally(() => server.close());
      printLines(['', 'Stopped the server.']);
    }
    printLines(['Every check passed.']);
  } finally {
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 });
  }
}
