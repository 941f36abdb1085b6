import type { Context } from './context.ts';
import { failureOf } from './failure.ts';
import { locate, type Location } from './location.ts';
import type { Entry, Module } from './modules.ts';
import { ArgumentError, perform, type Arguments } from './perform.ts';
import type { Settings } from './settings.ts';

/** Every reply of a tool is shorter than this, since hosts cut or divert longer ones. */
export const REPLY_LIMIT = 36_000;
const ROOM_FOR_NOTE = 200;
const MAX_MESSAGE_LENGTH = 4000;

export interface Reply {
  text: string;
  isError: boolean;
  /** The snapshot that an uncut reply names, so that nobody need parse the text for it. */
  snapshot?: string;
}

/** The last resort: a tool whose reply can be long pages it or drops whole items by itself. */
function withinLimit(text: string, { repliesInJson }: Module): string {
  if (text.length < REPLY_LIMIT) return text;
  const advice = 'Ask for less, or use the command line, which has no limit.';
  if (repliesInJson) return JSON.stringify({ truncated: true, message: `The reply is too long. ${advice}` });
  const room = REPLY_LIMIT - ROOM_FOR_NOTE;
  const lineEnd = text.lastIndexOf('\n', room);
  const end = lineEnd > 0 ? lineEnd : room;
  const linesLeft = text.slice(end + 1).split('\n').length;
  return `${text.slice(0, end)}\n… ${linesLeft} more lines. ${advice}`;
}

export function failureReply(error: unknown, { repliesInJson }: Module): Reply {
  const failure = failureOf(error);
  const { code, details } = failure;
  const message = failure.message.slice(0, MAX_MESSAGE_LENGTH);
  const text = repliesInJson ? JSON.stringify({ error: { code, message, ...details } }) : `${code}: ${message}`;
  return { text, isError: true };
}

/** Every tool takes `projectPath`, which says where to run it and is no input of its operation. */
export function splitProjectPath(
  { projectPath, ...args }: Arguments,
  settings: Settings,
): { location: Location | undefined; args: Arguments } {
  if (projectPath === undefined || projectPath === null || projectPath === '') return { location: undefined, args };
  if (typeof projectPath !== 'string') throw new ArgumentError('projectPath: expected the path of a folder.');
  const location = locate(projectPath, settings);
  return { location: location.folder === settings.projectRoot ? locate(undefined, settings) : location, args };
}

/** An operation's whole output, as JSON. It throws what the operation does. */
export async function uncutReply({ operation }: Entry, args: Arguments, context: Context): Promise<Reply> {
  const output = (await perform(operation, args, context)) as { snapshot_id?: string | null };
  return { text: JSON.stringify(output), isError: false, snapshot: output.snapshot_id ?? undefined };
}

/** The text with which a tool answers. It throws what the operation does. */
export async function toolText({ module, operation }: Entry, args: Arguments, context: Context): Promise<string> {
  return withinLimit(operation.render(await perform(operation, args, context)), module);
}

/** The most of `count` things that fit, given that fewer never take more room. */
export function mostThatFit(count: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
