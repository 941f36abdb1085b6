import type { VNode } from 'preact';
import { figure } from '../../../base/counts.ts';
import { linkTo } from '../address.ts';
import { Screen } from '../screen.tsx';
import { useView } from '../use-view.ts';
import { Omitted } from './mentions.tsx';
import { NoteCard } from './notes.tsx';

const EXPLANATIONS = {
  stale: 'The code has changed since these were written. Check each against it.',
  orphaned: 'The code that these were about is gone.',
  elsewhere: 'The code that these are about is on another branch.',
  fresh: 'The code is as it was when these were written.',
};

/** The project's notes by their status, starting with those that may no longer be true. */
export function NotesPage({ status: wanted }: { status: string | undefined }): VNode {
  const statuses = Object.keys(EXPLANATIONS) as (keyof typeof EXPLANATIONS)[];
  const input = { status: statuses.find((status) => status === wanted) };
  return (
    <Screen loading={useView('notes', input)} titleOf={() => 'Notes'}>
      {({ status: shown, counts, notes, omitted, unjudged }) => (
        <>
          <header class="heading">
            <h1>Notes</h1>
            <nav aria-label="Status">
              {statuses.map((status) => (
                <a key={status} href={linkTo('notes', { status })} aria-current={status === shown}>
                  {status} <span class="count">{figure(counts[status])}</span>
                </a>
              ))}
            </nav>
          </header>
          <section class="pane notebook" aria-label="Notes" tabIndex={0}>
            <p class="aside">
              {notes.length > 0
                ? `${EXPLANATIONS[shown]} “clew forget ID” removes one.`
                : `No note is ${shown}. “clew remember” adds a note.`}
              {unjudged > 0 && ` The oldest ${figure(unjudged)} were not checked.`}
            </p>
            {notes.map((note) => (
              <NoteCard key={note.id} note={note} showsId />
            ))}
            <Omitted amount={omitted} />
          </section>
        </>
      )}
    </Screen>
  );
}
