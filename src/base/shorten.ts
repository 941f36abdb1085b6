const LONGEST_QUOTE = 200;

/** At most `length` code units of a text. A cut through a surrogate pair drops its first half too. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}

export function clip(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}

/** Quoted as JSON, so that stored text can't pass for the words around it. */
export function quoted(text: string): string {
  return JSON.stringify(clip(text, LONGEST_QUOTE));
}
