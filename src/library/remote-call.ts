import { ClewError } from '../base/errors.ts';
import type { Context } from '../operations/context.ts';
import type { Operation } from '../operations/operation.ts';
import { perform, type Arguments } from '../operations/perform.ts';
import { loadMemoryOperations } from './memory-operations.ts';

/** A call of one of the library's methods, made from another process. */
export interface LibraryCall {
  of: 'project' | 'memory';
  operation: string;
  args: Arguments;
}

export async function operationsOf(owner: LibraryCall['of']): Promise<readonly Operation[]> {
  return owner === 'memory' ? loadMemoryOperations() : (await import('./project-operations.ts')).PROJECT_OPERATIONS;
}

/** What the method resolves to, as JSON. It throws what the method does. */
export async function answerLibraryCall(call: LibraryCall, context: Context): Promise<string> {
  const operation = (await operationsOf(call.of)).find(({ name }) => name === call.operation);
  if (operation) return JSON.stringify((await perform(operation, call.args, context)) ?? null);
  const name = call.operation.slice(0, 100);
  throw new ClewError('NOT_FOUND', `A ${call.of} has no operation "${name}". Use the client of this version of Clew.`);
}
