/** Picks for the Lisps, whose grammars know lists but not what their heads mean. */
import { all, follows, is, type Pick, where } from './pick.ts';

const NAME = String.raw`[^\s()[\]"';]+`;

/** The name that follows one of these heads, which are given as a pattern. It may stand first in a list of its own. */
export function definedBy(heads: string): RegExp {
  return new RegExp(String.raw`^\((?:${heads})\s+\(*(${NAME})`, 'i');
}

export function headedBy(heads: string): RegExp {
  return new RegExp(String.raw`^[([](?:${heads})[\s()]`, 'i');
}

/** A list that directly follows one of the `heads`, or follows one of the `namingHeads` and a name. */
export function listAfter(heads: string, namingHeads: string): Pick {
  return follows(
    new RegExp(String.raw`^(?:\(|(?=def|lambda))(?:${heads}|(?:${namingHeads})\s+${NAME}(?:\s+:\w+)?)\s*$`, 'i'),
  );
}

const LETS = String.raw`let\*?|do\*?|flet|labels|macrolet|cl-(?:flet\*?|labels)|symbol-macrolet|[\w-]+-let\*?`;
const TAKERS = String.raw`lambda|dolist|dotimes|[\w-]+-bind|with-(?:slots|accessors|open-file)`;
const DEFINERS = String.raw`(?:cl-)?def(?:un|macro|subst|method|generic)`;
const bindings = listAfter(LETS, DEFINERS);
const parameters = listAfter(TAKERS, DEFINERS);
const isCaseClause = where(({ parent }) => /^\((?:cl-)?[ec]?(?:type)?case\s/i.test(parent?.text ?? ''));

/** Where functions and variables have separate names: a list whose head is no call, as it binds names or is a clause. */
export const bindingList: Pick = all(bindings, parameters, ['..', bindings], [isCaseClause, follows(/^\S+\s+\S/)]);

/** There too: the names of local functions. */
export const localFunctions: Pick = [follows(/^\((?:cl-)?(?:flet\*?|labels|macrolet)\s*$/i), '*/0'];

const SCHEME_LETS = String.raw`(?:[\w-]+-)?let(?:rec)?\*?(?:-values)?|do|for\*?(?:/[\w-]+)?`;

/** Where they share one set of names: all that a list of parameters or of bindings binds. */
export const schemeLocals: Pick = all(
  [listAfter(String.raw`lambda|λ|define[\w/*-]*|receive|match-define`, 'define-record-type'), all('symbol', 'list/0')],
  [listAfter(SCHEME_LETS, 'let'), 'list/0/**symbol'],
  [headedBy('let|lambda|λ'), /^\(\S+\s+([^\s()[\]]+)/],
  [headedBy('case-lambda|match-lambda\\*?'), /\s[([]\(([^\s()]+)/g],
  [
    is('list'),
    where(({ parent }) => headedBy('match\\*?|syntax-rules|syntax-case').test(parent?.text ?? '')),
    follows(/^\S+\s+\S/),
    '0/**symbol',
  ],
);
