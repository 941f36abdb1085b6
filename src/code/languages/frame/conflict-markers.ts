const MARKER = /^(?:<{7}|\|{7}|={7}|>{7})(?: |$)/;

export function hasConflictMarkers(text: string): boolean {
  return text.includes('<<<<<<<') && /^<{7} /m.test(text) && /^>{7} /m.test(text);
}

/** Blanks the markers of merge conflicts, and the sides that aren't kept. Every offset and line stays where it was. */
export function resolveConflicts(text: string, keep: 'both' | 'ours'): string {
  /** The first character of the marker that opened the current section, or `>` outside a conflict. */
  let section = '>';
  const lines = text.split('\n').map((line) => {
    const isMarker = MARKER.test(line) && (section !== '>' || line.startsWith('<'));
    if (isMarker) section = line[0]!;
    const isDropped = isMarker || section === '|' || (section === '=' && keep === 'ours');
    return isDropped ? ' '.repeat(line.length) : line;
  });
  return lines.join('\n');
}

/** Of a merge conflict it reads both sides if they parse one after the other, and otherwise the first. */
export function parseResolved<Tree extends { hasError: boolean }>(text: string, parse: (text: string) => Tree): Tree {
  const asWritten = parse(text);
  if (!asWritten.hasError || !hasConflictMarkers(text)) return asWritten;
  const merged = parse(resolveConflicts(text, 'both'));
  return merged.hasError ? parse(resolveConflicts(text, 'ours')) : merged;
}
