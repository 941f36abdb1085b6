/** Tells SQL from English that starts with the same words. */
import { nameSet } from '../../files/paths.ts';
import { isName } from './cursor.ts';
import type { Token } from './tokens.ts';

const VERBS = nameSet('select insert update delete with create alter merge replace upsert truncate copy rename');
const FRAGMENT_STARTS = nameSet('from join left right inner full cross');
/** A script may open with these, and go on to statements that count. */
const PREAMBLES = nameSet('drop begin set pragma explain do declare if lock use start');
const DETERMINERS = nameSet('the an this that these those your my our their its any each another one here it');
const AFTER_NOUN = nameSet(': failed fails error succeeded is was has');
const BEFORE_TABLE = nameSet('from into update join table truncate copy');
/** These have no other word to confirm that they are SQL. */
const PLAIN_VERBS = nameSet('truncate copy');

function hasSyntax(tokens: readonly Token[]): boolean {
  return tokens.some(({ key, kind, text }, at) => {
    if (key === '*' || key === '=' || (kind === 'value' && /^[$:@]/.test(text))) return true;
    if (kind === 'group')
      return ['values', 'in', 'as', 'count'].includes(tokens[at - 1]?.key ?? '') || tokens[at - 2]?.key === 'table';
    return kind === 'word' && /^(?:FROM|INTO|SET|TABLE|JOIN|WHERE)$/.test(text) && at > 0;
  });
}

/** In SQL, a table is followed by an alias at most, and no sentence ends. */
function hasSentence(tokens: readonly Token[]): boolean {
  if (['.', '!', ':', '…'].includes(tokens.at(-1)!.key)) return true;
  return tokens.some(({ key }, at) => {
    if (!BEFORE_TABLE.has(key)) return false;
    const following = tokens.slice(at + 1, at + 4);
    if (DETERMINERS.has(following[0]?.key ?? '') || AFTER_NOUN.has(following[1]?.key ?? '')) return true;
    if (following[0]?.key === 'a' && (following[1]?.text.length ?? 0) > 2 && isName(following[1])) return true;
    return following.length === 3 && following.every((token) => token.kind === 'word' && isName(token));
  });
}

export function isSql(tokens: readonly Token[]): boolean {
  const first = tokens.find(({ kind, key }) => kind !== 'hole' && key !== ';');
  if (first?.kind === 'group') return isSql(first.items);
  if (!first || !(VERBS.has(first.key) || FRAGMENT_STARTS.has(first.key) || PREAMBLES.has(first.key))) return false;
  if (hasSyntax(tokens)) return true;
  if (hasSentence(tokens)) return false;
  if (first.text === first.key.toUpperCase()) return true;
  const isConfirmed = !PLAIN_VERBS.has(first.key) || tokens[1]?.key === 'table';
  return first.text === first.key && first === tokens[0] && isConfirmed && !FRAGMENT_STARTS.has(first.key);
}
