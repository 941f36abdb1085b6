// The browser restores only the document's position, so each entry of the history keeps the rest of its page's state.

interface Entry {
  id: string;
  /** How far each pane was scrolled. */
  positions?: number[];
  /** The lists that were unfolded. */
  unfolded?: string[];
}

export function currentEntry(): Entry {
  if (history.state?.id === undefined) history.replaceState({ id: crypto.randomUUID() }, '');
  return history.state as Entry;
}

export function updateEntry(change: Omit<Entry, 'id'>): void {
  history.replaceState({ ...currentEntry(), ...change }, '');
}
