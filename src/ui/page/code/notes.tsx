import type { VNode } from 'preact';
import { figure } from '../../../base/counts.ts';
import type { NoteList, ShownNote } from '../../../operations/views/notes.ts';
import { linkTo, linkToMention } from '../address.ts';
import { Omitted } from './mentions.tsx';

const DAY = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
const WARNINGS = {
  fresh: undefined,
  stale: 'The code has changed since this was written',
  elsewhere: 'The code that this is about is on another branch',
  orphaned: 'The code that this was about is gone',
};

export function NoteCard({ note, showsId }: { note: ShownNote; showsId?: boolean }): VNode {
  const { id, text, time, status, about, place, isInMemory } = note;
  const cypher = `MATCH (n:Note {id: ${JSON.stringify(id)}}) RETURN n`;
  return (
    <div class="note" role="note">
      <p>{text}</p>
      <footer>
        {about && (
          <a class="name" href={linkToMention(about)}>
            {about.name}
          </a>
        )}
        {(showsId || !about) && place && <span class="name">{place}</span>}
        {WARNINGS[status] && (
          <span class="chip warning" title={WARNINGS[status]}>
            {status}
          </span>
        )}
        {showsId && <code>{id}</code>}
        <a
          class="when"
          href={isInMemory ? linkTo('memory', { graph: 'routing', q: cypher }) : undefined}
          title={isInMemory ? 'This note in the memory' : undefined}
        >
          {DAY.format(new Date(time))}
        </a>
      </footer>
    </div>
  );
}

export function NoteSection({ list: { notes, omitted } }: { list: NoteList }): VNode {
  return (
    <section aria-label="Notes">
      <h2>
        Notes <span class="count">{figure(notes.length + omitted)}</span>
      </h2>
      {notes.length === 0 && <p class="aside">None yet. “clew remember” adds one.</p>}
      {notes.map((note) => (
        <NoteCard key={note.id} note={note} />
      ))}
      <Omitted amount={omitted} />
    </section>
  );
}
