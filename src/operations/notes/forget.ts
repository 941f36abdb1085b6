import * as z from 'zod';
import { dropNote } from '../../memory/notes/keep-notes.ts';
import { find } from '../../memory/routing/entities.ts';
import { summaryLines } from '../lines.ts';
import { findRoot } from '../location.ts';
import { defineOperation } from '../operation.ts';
import { readRouting, writeRouting } from '../routing/access.ts';
import { NAME } from '../routing/inputs.ts';
import { renderReply } from '../routing/render-reply.ts';
import { openNotes } from './open-notes.ts';
import { noSuchNote } from './remember.ts';

export const forget = defineOperation({
  name: 'forget',
  summary: 'Delete a note',
  writes: true,
  input: z.object({
    id: z.union([NAME, z.array(NAME).min(1)]).meta({
      description: 'As recall gives it, or a list of such',
      listedAs: { type: 'string', description: 'As recall gives it' },
    }),
  }),
  async run({ id: given }, context) {
    const ids = [...new Set([given].flat())];
    const { shelves, envelope } = await openNotes(context, findRoot(context.location));
    const folders = [shelves.repository, shelves.user, shelves.unsent, shelves.held].filter(
      (folder) => folder !== undefined,
    );
    const isFiled = (id: string): boolean => folders.some((folder) => folder.has(id));
    const { stored } = await readRouting(context, (snapshot) => ({
      stored: ids.filter((id) => find(snapshot, 'Note', id) !== undefined),
    }));
    // Only a write can tell that the team's server lacks a note too.
    const { head } =
      stored.length === 0 && ids.every(isFiled)
        ? envelope
        : await writeRouting(context, (draft) => {
            for (const id of ids) if (!dropNote(draft, id) && !isFiled(id)) throw noSuchNote(id);
            return {};
          });
    for (const folder of folders) for (const id of ids) if (folder.has(id)) folder.remove(id);
    return { summary: `Forgot ${ids.join(', ')}.`, ...envelope, head };
  },
  render: (output) => renderReply(output),
  command: { usage: 'forget <id...>', lines: summaryLines },
});
