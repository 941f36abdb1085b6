import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { ClewError } from '../base/errors.ts';
import { taggedInteger } from '../base/exact-json.ts';
import { isTurnedOn } from '../meaning/setup.ts';
import { UNFINISHED_RESTORE_FILE } from './backup/places.ts';
import type { Context } from './context.ts';
import { fieldsOf, type Field } from './fields.ts';
import { takeOverHeldNotes } from './notes/held-notes.ts';
import { noticeMove } from './notice-move.ts';
import type { Operation } from './operation.ts';

const MAX_PROBLEMS_NAMED = 5;

export type Arguments = Readonly<Record<string, unknown>>;

/** The arguments don't fit the operation's input, so it never ran. */
export class ArgumentError extends ClewError {
  constructor(message: string) {
    super('INVALID_ARGUMENT', message);
  }
}

/** Command lines give every value as text, and so do some models. */
function coerce(value: unknown, { type }: Field): unknown {
  if (type === 'number' && taggedInteger(value)) return Number(taggedInteger(value));
  if (typeof value !== 'string') return value;
  if (type === 'number' && value.trim() !== '' && Number.isFinite(Number(value))) return Number(value);
  if (type === 'boolean' && (value === 'true' || value === 'false')) return value === 'true';
  return value;
}

/** `spellings` holds the name under which each argument was given, which may be its alias. */
function describeProblem({ path, message }: z.core.$ZodIssue, spellings: ReadonlyMap<unknown, string>): string {
  const place = path.map((step, depth) => {
    if (typeof step === 'number') return `[${step}]`;
    return depth === 0 ? (spellings.get(step) ?? String(step)) : `.${String(step)}`;
  });
  const name = place.join('');
  if (path.length === 1 && !spellings.has(path[0])) return `${name} is required`;
  const reason = message.replace(/^Invalid (?:input|option): /, '').replace(/\.$/, '');
  return name ? `${name}${reason.startsWith('is ') ? '' : ':'} ${reason}` : reason;
}

function parseArguments(operation: Operation, args: Arguments): Record<string, unknown> {
  const fields = fieldsOf(operation);
  const given: Record<string, unknown> = {};
  const spellings = new Map<string, string>();
  for (const [name, value] of Object.entries(args)) {
    // Some hosts send null for every argument that the model left out.
    if (value === null || value === undefined) continue;
    const field = fields.find((candidate) => candidate.name === name || candidate.alias === name);
    if (!field) {
      const valid = fields.map((candidate) => candidate.name).join(', ') || 'none';
      throw new ArgumentError(`${operation.name} has no argument "${name.slice(0, 100)}". It takes: ${valid}.`);
    }
    if (field.name in given && given[field.name] !== value) {
      throw new ArgumentError(`${field.alias} is another name for ${field.name}. Give one of them.`);
    }
    given[field.name] = coerce(value, field);
    spellings.set(field.name, name);
  }
  // Compiling a parser costs more than it saves on so few arguments.
  const parsed = operation.input.safeParse(given, { jitless: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, MAX_PROBLEMS_NAMED).map((issue) => describeProblem(issue, spellings));
  throw new ArgumentError(`${problems.join('; ')}.`);
}

/** The one way in which adapters run an operation. */
export async function perform<Output>(
  operation: Operation<string, z.ZodObject, Output>,
  args: Arguments,
  context: Context,
): Promise<Output> {
  if (operation.writes && context.settings.readOnly) {
    throw new ClewError('READ_ONLY', `${operation.name} writes, but Clew was started read-only. Drop --read-only.`);
  }
  if (operation.localOnly && context.settings.isRemote) {
    throw new ClewError('RESERVED', `${operation.name} never runs over HTTP. Use the command line on the server.`);
  }
  if (!operation.replacesData && existsSync(join(context.settings.dataDir, UNFINISHED_RESTORE_FILE))) {
    await (await import('./backup/restore.ts')).finishRestore(context.settings);
  }
  context.resources.team?.expire();
  const output = await operation.run(parseArguments(operation, args), context);
  if (context.refreshed) {
    await noticeMove(context, context.refreshed.root);
    await takeOverHeldNotes(context, context.refreshed.root);
  }
  if (operation.writes && isTurnedOn(context.settings.dataDir)) {
    (await import('./meaning/background.ts')).makeVectorsInBackground(context.settings);
  }
  const replica = context.resources.team?.staleness();
  return replica && typeof output === 'object' && !Array.isArray(output) ? { ...output, replica } : output;
}
