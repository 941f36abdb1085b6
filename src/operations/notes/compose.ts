// Makes a note as it will be stored.
import { NoteLocator, provenanceIn } from '../../code/anchors/note-locator.ts';
import { takeAnchor } from '../../code/anchors/take-anchor.ts';
import type { Target } from '../../code/anchors/target.ts';
import { type Checkout, isDated, type Scope, type StoredNote } from '../../memory/notes/note.ts';
import type { Notebook } from '../../memory/notes/notebook.ts';
import { newId } from '../../memory/routing/entities.ts';
import type { Context } from '../context.ts';
import { flatText } from './note-lines.ts';

/** Who is writing, and where. Without a project there is neither a locator nor a checkout. */
export interface NoteAuthor {
  locator: NoteLocator | undefined;
  checkout: Checkout | undefined;
  provenance: Pick<StoredNote, 'branch' | 'clone'>;
}

/** Runs `work` for whoever writes notes in this call. The user's own notes need no index, so then none is read. */
export async function asAuthor<Result>(
  context: Context,
  checkout: Checkout | undefined,
  isOwn: boolean,
  work: (author: NoteAuthor) => Result,
): Promise<Result> {
  if (isOwn) return work({ locator: undefined, checkout, provenance: {} });
  const { machine } = context.settings;
  return context.read((graph) =>
    work({ locator: new NoteLocator(graph, machine), checkout, provenance: provenanceIn(graph.root, machine) }),
  );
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
  { locator }: NoteAuthor,
  notes: readonly StoredNote[],
  target: Target | undefined,
): StoredNote | undefined {
  return notes.find((note) => (target ? locator!.targetOf(note)?.key === target.key : note.keys.length === 0));
}

/** A note in the project's memory says whose it is. One in a file belongs to wherever that lies. */
export function inScope(note: StoredNote, scope: Scope, { checkout }: NoteAuthor): StoredNote {
  if (scope !== 'project')
    return { ...note, scope, repo: undefined, origin: undefined, branch: undefined, clone: undefined };
  const { repos, origin } = checkout!;
  // One that was made before the first commit now gets a name that clones know too.
  const repo = note.repo === undefined || repos.includes(note.repo) ? repos[0] : note.repo;
  return { ...note, scope, repo, origin: note.origin ?? origin };
}

export function compose(
  author: NoteAuthor,
  { text, topic, target, scope }: Saying,
  earlier: StoredNote | undefined,
): StoredNote {
  const anchor = target ? takeAnchor(author.locator!.graph, target, earlier) : { keys: [], files: [] };
  const isNews =
    !earlier || !isDated(earlier) || (target !== undefined && author.locator!.statusHere(earlier) !== 'fresh');
  const renewal = isNews && { ts: new Date().toISOString(), ...(target && author.provenance) };
  return inScope({ id: newId('Note'), ts: '', text, topic, ...earlier, ...anchor, ...renewal, scope }, scope, author);
}
