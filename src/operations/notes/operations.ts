import * as z from 'zod';
import { counted } from '../../base/counts.ts';
import { isInFolder } from '../../code/retrieval/folders.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { dropNote, followAnchor, keepNote } from '../../memory/notes/keep-notes.ts';
import { notesIn, type Checkout, type StoredNote } from '../../memory/notes/stored-notes.ts';
import type { Context } from '../context.ts';
import { requireRoot } from '../location.ts';
import { rankerIfOn } from '../meaning/ranker-if-on.ts';
import { defineOperation } from '../operation.ts';
import { readRouting, writeRouting, type Envelope } from '../routing/access.ts';
import { NAME, OFFSET, SPEECH } from '../routing/inputs.ts';
import { renderReply } from '../routing/render-reply.ts';
import { folderNamed, requireTarget, targetsOf } from './about.ts';
import { anchorOf, judge, STATUSES, type JudgedNote } from './anchors.ts';
import { checkoutAt } from '../checkout.ts';

export interface Note {
  id: string;
  text: string;
  ts: string;
  status: JudgedNote['status'];
  /** For an orphan, where it last was. */
  file: string | null;
  symbol: string | null;
  movedFrom?: string;
}

function noteFrom({ note: { id, text, ts, files, symbol }, status, target }: JudgedNote): Note {
  const file = target?.file ?? files.at(-1);
  return {
    id,
    text,
    ts,
    status,
    file: file ?? null,
    symbol: target?.symbol ?? symbol ?? null,
    ...(file !== files[0] && { movedFrom: files[0] }),
  };
}

function storedNotes(context: Context): Promise<{ checkout: Checkout; notes: StoredNote[] } & Envelope> {
  const checkout = checkoutAt(requireRoot(context.location));
  return readRouting(context, (snapshot) => ({ checkout, notes: notesIn(snapshot, checkout) }));
}

/** A file's notes include its symbols', and a folder's its files'. An orphan answers to the names that it had. */
function aboutTest(graph: CodeGraph, about: string): (judged: JudgedNote) => boolean {
  const keys = new Set(targetsOf(graph, about).map(({ key }) => key));
  const folder = keys.size === 0 ? folderNamed(graph, about) : undefined;
  return ({ note, target }) => {
    const file = target?.file ?? note.files.at(-1);
    if (folder !== undefined) return file !== undefined && isInFolder(file, folder);
    if (target) return keys.has(target.key) || keys.has(target.file);
    return [note.symbol, ...note.keys, ...note.files].some((name) => name === about || keys.has(name ?? ''));
  };
}

/** All the notes that bear on a query, the best first. */
async function notesBearingOn(
  context: Context,
  notes: readonly StoredNote[],
  query: string,
): Promise<{ ranked: StoredNote[]; withoutVectors: number }> {
  const ranker = await rankerIfOn(context.settings, query);
  const { rankNotes } = await import('./related.ts');
  return readRouting(context, (snapshot) => rankNotes(snapshot, notes, query, ranker));
}

export const remember = defineOperation({
  name: 'remember',
  summary:
    'Keep what was hard to find out. Whoever explores that code is shown the note, marked stale once the code changes. ' +
    'Repeat a stale note to confirm it',
  writes: true,
  input: z.object({
    text: SPEECH,
    about: SPEECH.optional().describe('A symbol, a path or path#name. Without it, the whole project'),
  }),
  async run({ text, about }, context) {
    const { checkout, notes } = await storedNotes(context);
    const { target, anchor, judged } = await context.read((graph) => {
      const found = about === undefined ? undefined : requireTarget(graph, about);
      return {
        target: found,
        anchor: found && anchorOf(graph, found),
        judged: notes.map((note) => judge(graph, note)),
      };
    });
    return writeRouting(context, (draft) => {
      for (const other of judged) if (other.target) followAnchor(draft, other.note.id, other.target);
      const note = noteFrom({ note: keepNote(draft, checkout, text, anchor), status: 'fresh', target });
      return { summary: `Remembered as ${note.id}, about ${target?.key ?? 'the project'}.`, note };
    });
  },
  render: (output) => renderReply(output),
});

export const recall = defineOperation({
  name: 'recall',
  summary: "List the project's notes, newest first",
  input: z.object({
    query: SPEECH.optional().describe('Words, or a question'),
    about: SPEECH.optional().describe('A symbol, a file, a folder or path#name'),
    status: z.enum(STATUSES).optional(),
    limit: z.int().min(1).max(200).default(20),
    offset: OFFSET,
  }),
  async run({ query = '', about, status, limit, offset }, context) {
    const { notes, head, untrusted } = await storedNotes(context);
    const words = query.toLowerCase().split(/\s+/);
    const worded = notes.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
    const wantsRelated = query !== '' && offset === 0 && worded.length < notes.length;
    const bearing = wantsRelated ? await notesBearingOn(context, notes, query) : undefined;
    const { wanted, related } = await context.read((graph) => {
      const isAbout = about === undefined ? () => true : aboutTest(graph, about);
      const isWanted = (judged: JudgedNote): boolean => isAbout(judged) && (status ?? judged.status) === judged.status;
      const exact = worded.map((note) => judge(graph, note)).filter(isWanted);
      const others: JudgedNote[] = [];
      // Judging a note reads its file, so no more are judged than are needed.
      for (const note of bearing?.ranked ?? []) {
        if (exact.length + others.length >= limit) break;
        if (!worded.includes(note)) others.push(...[judge(graph, note)].filter(isWanted));
      }
      return { wanted: exact, related: others.map(noteFrom) };
    });
    const page = wanted.slice(offset, offset + limit).map(noteFrom);
    const count = `${page.length < wanted.length ? `${page.length} of ` : ''}${counted(wanted.length, 'note')}`;
    return {
      summary: related.length > 0 ? `${count} with every word, and ${related.length} related.` : `${count}.`,
      notes: page,
      ...(related.length > 0 && { related }),
      ...(bearing && bearing.withoutVectors > 0 && { vectors_pending: bearing.withoutVectors }),
      ...(offset > 0 && { offset }),
      head,
      untrusted,
    };
  },
  render: (output) => renderReply(output),
});

export const forget = defineOperation({
  name: 'forget',
  summary: 'Delete a note',
  writes: true,
  input: z.object({ id: NAME.describe('As recall gives it') }),
  run: ({ id }, context) =>
    writeRouting(context, (draft) => {
      dropNote(draft, id);
      return { summary: `Forgot ${id}.` };
    }),
  render: (output) => renderReply(output),
});

export const NOTES_OPERATIONS = [remember, recall, forget] as const;
