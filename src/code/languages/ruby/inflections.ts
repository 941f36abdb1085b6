/** How Ruby's libraries turn a path into a constant. */

export function camelCase(words: string): string {
  return words.replaceAll(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** `admin/user_notes` gives `::Admin::UserNotes`. */
export function constantPath(path: string): string {
  return `::${path.split('/').map(camelCase).join('::')}`;
}
