import { ClewError } from '../../base/errors.ts';
import type { Context } from '../context.ts';
import { GRAPH_MODULE } from '../modules.ts';
import { type Arguments, perform } from '../perform.ts';
import { failureReply, type Reply } from '../reply.ts';
import { answer } from './answer.ts';
import { application } from './application.ts';
import { change } from './change.ts';
import { file } from './file.ts';
import { flow } from './flow.ts';
import { folder, project, uses } from './folder.ts';
import { history, rows, schema } from './memory.ts';
import { notebook } from './notes.ts';
import { names, symbol } from './symbol.ts';
import type { View } from './view.ts';

/** The page takes the types of its requests and replies from this table. */
export const VIEWS = {
  project,
  folder,
  uses,
  file,
  symbol,
  names,
  answer,
  application,
  flow,
  change,
  notes: notebook,
  history,
  schema,
  rows,
};

export async function replyWithView(name: string, args: Arguments, context: Context): Promise<Reply> {
  try {
    const view = new Map<string, View>(Object.entries(VIEWS)).get(name);
    if (!view) throw new ClewError('NOT_FOUND', `There is no such view. They are: ${Object.keys(VIEWS).join(', ')}.`);
    const operation = { ...view, name, summary: '', render: JSON.stringify };
    return { text: operation.render(await perform(operation, args, context)), isError: false };
  } catch (error) {
    // Like that module's tools, every view fails in JSON.
    return failureReply(error, GRAPH_MODULE);
  }
}
