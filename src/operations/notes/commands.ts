// What the commands for notes have in common.
import { resolve } from 'node:path';
import { isDated } from '../../memory/notes/note.ts';
import type { Arguments } from '../perform.ts';
import type { Note } from './describe-note.ts';

export const ABOUT_HELP = 'A symbol, a file, a folder, path#name or path:line';
export const ABOUT_FLAG = '--about <anchor>';
export const SCOPE_FLAG = '--scope <scope>';

/** As in a shell, `./` and `../` start from the current folder. Other paths start at the project's root. */
export function resolveAbout(args: Arguments, projectFolder: string | undefined): Arguments {
  const { about } = args;
  const startsHere = projectFolder === undefined && typeof about === 'string' && /^\.\.?(?:[\\/]|$)/.test(about);
  return startsHere ? { ...args, about: resolve(about) } : args;
}

export function noteWithHeading(note: Note): string[] {
  const { id, text, ts, status, file, symbol, movedFrom, scope, topic, unsent, held } = note;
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
