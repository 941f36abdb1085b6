import type { Context } from '../context.ts';
import { findRoot } from '../location.ts';
import { notesIfAny } from '../notes/notes-if-any.ts';
import { Conversation } from './conversation.ts';
import { hasBuiltIndex, withinReply } from './limits.ts';

/** The brief, if there is any note to tell of. */
export async function adviceAtStart(context: Context, conversationId: string | undefined): Promise<string> {
  const root = findRoot(context.location);
  if (root !== undefined) new Conversation(root, conversationId).restart();
  if (!(await notesIfAny(context.settings, root ?? context.location.folder))) return '';
  const { briefOf, renderBrief } = await import('../notes/brief.ts');
  const brief = await briefOf(context, root !== undefined && hasBuiltIndex(root));
  return brief.notes.length + brief.onCode === 0 ? '' : withinReply((room) => renderBrief(brief, room));
}
