// Layouts that the commands of several modules print.

export function summaryLines({ summary }: { summary: string }): string[] {
  return [summary];
}

/** A list's lines, or a sentence if it is empty. */
export function linesOr(lines: readonly string[], ifEmpty: string): readonly string[] {
  return lines.length > 0 ? lines : [ifEmpty];
}

export function inColumns(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]?.map((_, at) => rows.reduce((widest, row) => Math.max(widest, row[at]!.length), 0)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at]!))
      .join('  ')
      .trimEnd(),
  );
}

/** A line for each field, with its name and its value. */
export function fieldLines(fields: object): string[] {
  return inColumns(Object.entries(fields).map(([name, value]) => [name, String(value)]));
}

/** JSON leaves some control characters as they are, and printing would drop them. */
export function printableJson(json: string): string {
  return json.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
