// Where the notes of a call's project are.
import { unsentNotesFolderOf, userNotesFolderOf } from '../../memory/graph/location.ts';
import { newestSnapshotOf, type Snapshot } from '../../memory/graph/store/snapshot.ts';
import { ifAnyNotes, repositoryNotesFolderOf } from '../../memory/notes/any-notes.ts';
import { graphShelf } from '../../memory/notes/graph-shelf.ts';
import { NoteFolder } from '../../memory/notes/note-folder.ts';
import { type Checkout, isOf, type Shelf, type StoredNote } from '../../memory/notes/note.ts';
import { Notebook } from '../../memory/notes/notebook.ts';
import { checkoutAt } from '../checkout.ts';
import type { Settings } from '../settings.ts';
import { heldNotesFolderOf } from './held-notes.ts';

/** Runs a search of the notes. It must read no source: the memory may be held open meanwhile. */
export type NoteReader = <Found>(search: (notebook: Notebook) => Found[]) => Found[];

/** Notes on their way to the graph, each as `mark` gives it. */
function waitingShelf(folder: NoteFolder, mark: (note: StoredNote) => StoredNote | undefined): Shelf {
  const own = (note: StoredNote | undefined): StoredNote | undefined => note && mark(note);
  return {
    handles: () => folder.handles(),
    holders: (term) => folder.holders(term),
    note: (handle) => own(folder.note(handle)),
    withId: (id) => own(folder.withId(id)),
  };
}

export function unsentNotesOf(settings: Settings): NoteFolder | undefined {
  const folder = unsentNotesFolderOf(settings);
  return folder === undefined ? undefined : new NoteFolder(folder, 'project');
}

/** The folders as they are when it is made. Without a `root`, there are only the user's notes. */
export class Shelves {
  readonly checkout: Checkout | undefined;
  readonly user: NoteFolder;
  readonly repository: NoteFolder | undefined;
  readonly unsent: NoteFolder | undefined;
  readonly held: NoteFolder | undefined;
  readonly #settings: Settings;

  constructor(settings: Settings, root: string | undefined, { mayUseCache = false } = {}) {
    this.#settings = settings;
    this.checkout = root === undefined ? undefined : checkoutAt(root, { mayUseCache });
    this.user = new NoteFolder(userNotesFolderOf(settings), 'user');
    this.repository = root === undefined ? undefined : new NoteFolder(repositoryNotesFolderOf(root), 'repository');
    this.unsent = unsentNotesOf(settings);
    this.held = root === undefined ? undefined : new NoteFolder(heldNotesFolderOf(settings, root), 'project');
  }

  /** The folder for a note's file. A note in the graph has none. */
  folderOf({ scope, isHeld, isUnsent }: StoredNote): NoteFolder | undefined {
    if (scope !== 'project') return this[scope];
    return isHeld ? this.held : isUnsent ? this.unsent : undefined;
  }

  /** No history has a user's own note, so that is set aside instead. */
  removeFileOf(note: StoredNote): void {
    if (note.scope === 'user') this.user.setAside(note.id);
    else this.folderOf(note)?.remove(note.id);
  }

  notebookAt(snapshot: Snapshot | undefined): Notebook {
    const { checkout, user, repository, unsent, held } = this;
    const shelves = [
      repository,
      held && waitingShelf(held, (note) => ({ ...note, isHeld: true })),
      checkout &&
        unsent &&
        waitingShelf(unsent, (note) => (isOf(checkout, note) ? { ...note, isUnsent: true } : undefined)),
      checkout && snapshot && graphShelf(snapshot, checkout),
      user,
    ];
    const replaced = [held, unsent]
      .flatMap((folder) => folder?.notes() ?? [])
      .flatMap(({ replaces }) => replaces ?? []);
    return new Notebook(
      shelves.filter((shelf) => shelf !== undefined),
      new Set(replaced),
    );
  }

  /** For a reader that must not wait for a writer or a server, and has no use for the rest of the memory. */
  readonly peek: NoteReader = (search) =>
    ifAnyNotes(this.#settings, (database) => search(this.notebookAt(newestSnapshotOf(database)))) ??
    search(this.notebookAt(undefined));
}
