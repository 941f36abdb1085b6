import * as z from 'zod';
import { appendBlock, lineEndingOf, removeBlock, splice } from './lines.ts';
import type { Edited } from './settings.ts';
import { UnfitFile } from './syntax.ts';

const START = '<!-- CLEW_START -->';
const END = '<!-- CLEW_END -->';

/** `before` is the section that was replaced, if there was one. */
export const SECTION_CHANGE = z.object({ kind: z.literal('section'), before: z.string().optional() });
export type SectionChange = z.infer<typeof SECTION_CHANGE>;

function rangeOf(text: string): [start: number, end: number] | undefined {
  const start = text.indexOf(START);
  const end = text.indexOf(END);
  if (start === -1 && end === -1) return undefined;
  const isOnePair = start !== -1 && start < end && start === text.lastIndexOf(START) && end === text.lastIndexOf(END);
  if (isOnePair) return [start, end + END.length];
  throw new UnfitFile(`needs one ${START} and then one ${END}, or neither. Correct the markers.`);
}

/** Puts Clew's section at the end of a Markdown text, or in place of the one it has. */
export function applySection(text: string, body: string): Edited<SectionChange> {
  const section = [START, body, END].join('\n');
  const range = rangeOf(text);
  if (!range) return { text: appendBlock(text, section), changes: [{ kind: 'section' }] };
  const before = text.slice(...range);
  if (before.replace(/\r\n?/g, '\n') === section) return { text, changes: [] };
  const replaced = splice(text, ...range, section.replaceAll('\n', lineEndingOf(text)));
  return { text: replaced, changes: [{ kind: 'section', before }] };
}

/** Removes the section, or puts an earlier one back. */
export function undoSection(text: string, before?: string): string {
  const range = rangeOf(text);
  if (!range) return text;
  return before === undefined ? removeBlock(text, ...range) : splice(text, ...range, before);
}

/** Whether a text has anything in it besides Clew's section. */
export function hasOwnText(text: string): boolean {
  return text.replace(new RegExp(`${START}.*?${END}`, 's'), '').trim() !== '';
}
