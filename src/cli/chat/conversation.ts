import type { NextStep } from '../../memory/routing/route-reply.ts';
import { isCancellation } from '../../memory/routing/speech/choice.ts';
import { compactKeyOf } from '../../memory/routing/speech/words.ts';
import { replyLines } from '../../operations/routing/reply-lines.ts';
import type { RoutingServer } from './routing-server.ts';

const USAGES = ['/running', '/why TEXT', '/history PROJECT', '/blast MACHINE', '/cancel', '/quit'];
export const COMMANDS: string = USAGES.join(', ');
const CONSENT = new Set(['yes', 'y', 'yeah', 'yep', '是']);

/** Turns what a person types into tool calls. It keeps only the question that is waiting for an answer. */
export class Conversation {
  readonly #server: RoutingServer;
  #pending: { prompt: string; step: NextStep } | undefined;

  constructor(server: RoutingServer) {
    this.#server = server;
  }

  /** The lines to print, of which the first is the summary. */
  async respondTo(line: string): Promise<string[]> {
    const [, command, argument = ''] = /^\/(\S*)\s*(.*)$/s.exec(line) ?? [];
    if (command !== undefined) return this.#runCommand(command.toLowerCase(), argument);
    if (!this.#pending) return this.#route('route_request', { utterance: line });
    const { prompt, step } = this.#pending;
    if (step.tool === 'answer_clarification') return this.#route(step.tool, { ...step.arguments, answer: line });
    if (CONSENT.has(compactKeyOf(line))) return this.#route(step.tool, step.arguments);
    return isCancellation(line) ? this.#cancel() : [`${prompt} Please answer yes or no.`];
  }

  async #route(tool: string, args: Record<string, unknown>): Promise<string[]> {
    const reply = await this.#server.call(tool, args);
    const { prompt, nextStep } = reply;
    this.#pending = prompt && nextStep ? { prompt, step: nextStep } : undefined;
    return replyLines(reply);
  }

  async #cancel(): Promise<string[]> {
    const step = this.#pending?.step;
    if (step?.tool === 'answer_clarification')
      await this.#server.call(step.tool, { ...step.arguments, answer: 'cancel' });
    this.#pending = undefined;
    return [step ? 'Cancelled.' : 'No question is waiting.'];
  }

  /** Of a project with copies, one is asked for as it is offered: `Portfolio on laptop`. */
  async #history(name: string): Promise<string[]> {
    const reply = await this.#server.call('project_history', { project: name });
    const [, project, machine] = /^(.+) on (.+)$/.exec(name) ?? [];
    if (reply.outcome === 'unknown_name' && machine) {
      return replyLines(await this.#server.call('project_history', { project, machine }));
    }
    const [copy] = reply.candidates ?? [];
    return [...replyLines(reply), ...(copy ? [`  For the first: /history ${copy.label}`] : [])];
  }

  async #runCommand(command: string, argument: string): Promise<string[]> {
    const usage = USAGES.find((each) => each.startsWith(`/${command} `));
    if (usage && argument === '') return [`Type it as ${usage}.`];
    switch (command) {
      case 'cancel':
        return this.#cancel();
      case 'running':
        return replyLines(await this.#server.call('whats_running'));
      case 'why':
        return replyLines(await this.#server.call('why_heard', { text: argument }));
      case 'history':
        return this.#history(argument);
      case 'blast':
        return replyLines(await this.#server.call('machine_blast_radius', { machine: argument }));
      default:
        return [`The commands are ${COMMANDS}.`];
    }
  }
}
