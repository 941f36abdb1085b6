// Makes a note as it will be stored.
import { takeAnchor } from '../../code/anchors/take-anchor.ts';
import type { Target } from '../../code/anchors/target.ts';
import { type Checkout, isDated, type Scope, type StoredNote } from '../../memory/notes/note.ts';
import type { Notebook } from '../../memory/notes/notebook.ts';
import { newId } from '../../memory/routing/entities.ts';
import type { Judge } from './judge.ts';
import { flatText } from './note-lines.ts';

/** Who is writing, and where. Without a project there is neither a judge nor a checkout. */
export interface Writer {
  judge: Judge | undefined;
  checkout: Checkout | undefined;
  provenance: Pick<StoredNote, 'branch' | 'clone'>;
}

interface Saying {
  text: string;
  topic?: string;
  target: Target | undefined;
  scope: Scope;
}

/** The notes that may be the same as a new one. `confirmedBy` picks among them. */
export function sameWording(notebook: Notebook, text: string, scope: Scope | undefined): StoredNote[] {
  // A user's own note and a project's are for different readers, whatever they say.
  const isForSameReader = (note: StoredNote): boolean => (note.scope === 'user') === (scope === 'user');
  // Whoever repeats a note may have seen it on one line, after its topic.
  const isRepeated = (note: StoredNote): boolean => note.text === text || flatText(note) === text;
  return notebook.holding(text).filter((note) => isForSameReader(note) && isRepeated(note));
}

/** To say the same thing of the same code again is to say that it holds for the code as it now is. */
export function confirmedBy(
  { judge }: Writer,
  notes: readonly StoredNote[],
  target: Target | undefined,
): StoredNote | undefined {
  return notes.find((note) => (target ? judge!.targetOf(note)?.key === target.key : note.keys.length === 0));
}

/** A note in the project's memory says whose it is. One in a file belongs to wherever that lies. */
export function inScope(note: StoredNote, scope: Scope, { checkout }: Writer): StoredNote {
  if (scope !== 'project')
    return { ...note, scope, repo: undefined, origin: undefined, branch: undefined, clone: undefined };
  const { repos, origin } = checkout!;
  // One that was made before the first commit now gets a name that clones know too.
  const repo = note.repo === undefined || repos.includes(note.repo) ? repos[0] : note.repo;
  return { ...note, scope, repo, origin: note.origin ?? origin };
}

export function compose(
  writer: Writer,
  { text, topic, target, scope }: Saying,
  earlier: StoredNote | undefined,
): StoredNote {
  const anchor = target ? takeAnchor(writer.judge!.graph, target, earlier) : { keys: [], files: [] };
  const isNews =
    !earlier || !isDated(earlier) || (target !== undefined && writer.judge!.statusHere(earlier) !== 'fresh');
  const renewal = isNews && { ts: new Date().toISOString(), ...(target && writer.provenance) };
  return inScope({ id: newId('Note'), ts: '', text, topic, ...earlier, ...anchor, ...renewal, scope }, scope, writer);
}
