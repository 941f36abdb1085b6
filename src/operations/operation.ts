import type * as z from 'zod';
import type { Commands } from './command.ts';
import type { Context } from './context.ts';

/** One capability. The command line, the MCP server and the library are all derived from these. */
export interface Operation<
  Name extends string = string,
  Input extends z.ZodObject = z.ZodObject,
  Output = unknown,
  Order extends readonly string[] = readonly string[],
> {
  /** The tool's name. In camelCase and without `codegraph_`, it is also the library's method. */
  name: Name;
  summary: string;
  /** Each field's description becomes its help text. `.meta({ help })` gives one that no list of tools pays for. */
  input: Input;
  /** If several inputs are required, the order in which the library's method takes them. */
  order?: Order;
  /** False for what only the command line and the library offer, such as `init`. */
  tool?: false;
  /** Whether it changes what the user stored. Refreshing the index is no write. */
  writes?: true;
  /** It can reach folders outside the project, so it never runs over HTTP. */
  localOnly?: true;
  /** It replaces the data folder's content, and so need not wait for an interrupted restore to be finished. */
  replacesData?: true;
  /** Returns plain data, which can cross threads and be printed as JSON. */
  run(input: z.output<Input>, context: Context): Promise<Output>;
  /** The tool's reply. */
  render(output: Output): string;
  /** How a shell runs it. If it renders the output, it must come after `run`, which gives that its type. */
  command?: Commands<NoInfer<Output>>;
}

export function defineOperation<
  const Name extends string,
  Input extends z.ZodObject,
  Output,
  const Order extends readonly (keyof Input['shape'] & string)[] = [],
>(operation: Operation<Name, Input, Output, Order>): Operation<Name, Input, Output, Order> {
  return operation;
}
