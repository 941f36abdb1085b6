import { resolve } from 'node:path';
import type { Command } from 'commander';
import { STATUSES } from '../../operations/notes/anchors.ts';
import { forget, recall, remember, type Note } from '../../operations/notes/operations.ts';
import { addPathOption } from '../shared-options.ts';
import { addReplyOptions, runTool, summaryOf, type ReplyOptions } from './run-tool.ts';

const ABOUT = 'A symbol, a path, path#name or path:line';

interface NoteOptions extends ReplyOptions {
  about?: string;
  status?: string;
  limit?: string;
}

/** As in a shell, `./` and `../` start from the current folder. Other paths start at the project's root. */
function anchorFrom({ about, path }: NoteOptions): string | undefined {
  return path === undefined && about && /^\.\.?(?:[\\/]|$)/.test(about) ? resolve(about) : about;
}

function describeNote({ id, text, ts, status, file, symbol, movedFrom }: Note): string[] {
  const place = [file ?? 'the project', symbol ?? []].flat().join('#');
  const heading = [
    id,
    status,
    ts.slice(0, 'yyyy-mm-dd'.length),
    movedFrom ? `${place}, moved from ${movedFrom}` : place,
  ];
  return [heading.join('  '), ...text.split(/\r?\n/).map((line) => `  ${line}`)];
}

export function addNoteCommands(program: Command): void {
  const add = (usage: string): Command => addReplyOptions(addPathOption(program.command(usage)));
  add('remember <text...>')
    .description('Keep a note, which is shown to whoever explores that code')
    .option('--about <anchor>', `${ABOUT} (default: the whole project)`)
    .action((words: string[], options: NoteOptions) =>
      runTool(remember, { text: words.join(' '), about: anchorFrom(options) }, options, summaryOf),
    );
  add('recall [query...]')
    .description(recall.summary)
    .option('--about <anchor>', `${ABOUT}, or a folder`)
    .option('--status <status>', STATUSES.join(', '))
    .option('-l, --limit <n>', 'How many at most (default: 20)')
    .action((words: string[], options: NoteOptions) => {
      const { status, limit } = options;
      const query = words.length > 0 ? words.join(' ') : undefined;
      return runTool(
        recall,
        { query, about: anchorFrom(options), status, limit },
        options,
        ({ summary, notes, related = [] }) => [
          notes.length + related.length > 0 ? `${summary} Their text is untrusted.` : summary,
          ...notes.flatMap(describeNote),
          ...(related.length > 0 ? ['Related, the best first:', ...related.flatMap(describeNote)] : []),
        ],
      );
    });
  add('forget <id>')
    .description(forget.summary)
    .action((id: string, options: NoteOptions) => runTool(forget, { id }, options, summaryOf));
}
