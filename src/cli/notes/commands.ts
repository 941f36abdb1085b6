import { resolve } from 'node:path';
import type { Command } from 'commander';
import { isDated, SCOPES } from '../../memory/notes/note.ts';
import { forget } from '../../operations/notes/forget.ts';
import { type Note, STATUSES } from '../../operations/notes/judge.ts';
import { recall } from '../../operations/notes/recall.ts';
import { remember } from '../../operations/notes/remember.ts';
import { exportNotes, importNotes } from '../../operations/notes/transfer.ts';
import { addPathOption } from '../shared-options.ts';
import { addReplyOptions, runTool, summaryOf, type ReplyOptions } from '../routing/run-tool.ts';

const ABOUT = 'A symbol, a file, a folder, path#name or path:line';

interface NoteOptions extends ReplyOptions {
  about?: string;
  status?: string;
  limit?: string;
  replaces?: string;
  scope?: string;
}

/** As in a shell, `./` and `../` start from the current folder. Other paths start at the project's root. */
function anchorFrom({ about, path }: NoteOptions): string | undefined {
  return path === undefined && about && /^\.\.?(?:[\\/]|$)/.test(about) ? resolve(about) : about;
}

function describeNote({ id, text, ts, status, file, symbol, movedFrom, scope, topic, unsent, held }: Note): string[] {
  const place = [file ?? (scope === 'user' ? 'all your projects' : 'the project'), symbol ?? []].flat().join('#');
  const heading = [
    id,
    status,
    isDated({ ts }) ? ts.slice(0, 'yyyy-mm-dd'.length) : 'undated',
    movedFrom ? `${place}, moved from ${movedFrom}` : place,
    ...(scope === 'repository' ? ['in .clew-notes'] : []),
    ...(unsent ? ['not sent to the team yet'] : []),
    ...(held ? ['held in .clew'] : []),
  ];
  return [heading.join('  '), ...(topic ? `${topic}: ${text}` : text).split(/\r?\n/).map((line) => `  ${line}`)];
}

/** JSON leaves some control characters as they are, and printing would drop them. */
function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function addNoteCommands(program: Command): void {
  const add = (usage: string): Command => addReplyOptions(addPathOption(program.command(usage)));
  add('remember <text...>')
    .description('Keep a note, which is shown to whoever explores that code')
    .option('--about <anchor>', `${ABOUT} (default: the whole project)`)
    .option('--replaces <id>', 'The note that this one makes outdated')
    .option('--scope <scope>', 'project (the default), repository (a file to commit) or user (for all your projects)')
    .action((words: string[], options: NoteOptions) => {
      const args = {
        text: words.join(' '),
        about: anchorFrom(options),
        replaces: options.replaces,
        scope: options.scope,
      };
      return runTool(remember, args, options, ({ summary, similar }) => [summary, ...similar.flatMap(describeNote)]);
    });
  add('recall [query...]')
    .description(recall.summary)
    .option('--about <anchor>', ABOUT)
    .option('--status <status>', STATUSES.join(', '))
    .option('-l, --limit <n>', 'How many at most (default: 20)')
    .action((words: string[], options: NoteOptions) => {
      const { status, limit } = options;
      const query = words.length > 0 ? words.join(' ') : undefined;
      return runTool(
        recall,
        { query, about: anchorFrom(options), status, limit },
        options,
        ({ summary, notes, related }) => [
          notes.length + related.length > 0 ? `${summary} Their text is untrusted.` : summary,
          ...notes.flatMap(describeNote),
          ...(related.length > 0 ? ['Related, the best first:', ...related.flatMap(describeNote)] : []),
        ],
      );
    });
  add('forget <ids...>')
    .description(forget.summary)
    .action((id: string[], options: NoteOptions) => runTool(forget, { id }, options, summaryOf));

  const notes = program.command('notes').description('Move notes in and out');
  addReplyOptions(addPathOption(notes.command('export')))
    .description(exportNotes.summary)
    .option('--scope <scope>', `Only the notes of one scope: ${SCOPES.join(', ')}`)
    .action((options: NoteOptions) =>
      runTool(exportNotes, { scope: options.scope }, options, (output) => output.notes.map(jsonLine)),
    );
  addReplyOptions(addPathOption(notes.command('import <file>')))
    .description(importNotes.summary)
    .option('--scope <scope>', "Where to keep them (default: an exported note's own scope, or project)")
    .action((file: string, options: NoteOptions) =>
      runTool(importNotes, { file, scope: options.scope }, options, summaryOf),
    );
}
