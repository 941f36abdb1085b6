/** At most `length` code units of a text. A cut through a surrogate pair drops its first half too. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}
