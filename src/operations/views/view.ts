import type * as z from 'zod';
import type { Context } from '../context.ts';
import type { Operation } from '../operation.ts';

/** What one part of the page needs, in one reply. Only the page is offered these. */
export type View<Input extends z.ZodObject = z.ZodObject, Output = unknown> = Pick<
  Operation<string, Input, Output>,
  'input' | 'run'
>;

export function defineView<Input extends z.ZodObject, Output>(
  input: Input,
  run: (input: z.output<Input>, context: Context) => Promise<Output>,
): View<Input, Output> {
  return { input, run };
}
