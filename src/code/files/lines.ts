/** The lines of a text as an editor numbers them: a final line end starts no new line, and an empty text has one. */
export function linesOf(text: string): string[] {
  const lines = text.split('\n');
  if (lines.length > 1 && lines.at(-1) === '') lines.pop();
  return lines;
}

/** All that is kept of a text that is cut out, so that the lines after it keep their numbers. */
export function lineBreaksOf(text: string): string {
  return text.includes('\n') ? text.replaceAll(/[^\n]+/g, '') : '';
}

/** Spaces in place of a text, so that every offset and line stays where it was. */
export const blank = (text: string): string => text.replaceAll(/[^\n]/g, ' ');
