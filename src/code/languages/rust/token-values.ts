/** The values among the tokens that an attribute or a macro is given, found without parsing. */
import { call, type Expr, member, name, named, type Space, special, tuple, UNKNOWN } from '../../facts/expr.ts';
import { literal } from '../../facts/forms.ts';
import type { Context } from './context.ts';
import { RustSpace, Special } from './conventions.ts';
import { stringValue } from './literals.ts';
import { closerOf, lineBreaksOf, piecesOf } from './tokens.ts';

const MAX_NESTING = 4;
const MAX_VALUES = 400;
const PATH_KEYWORDS = new Set<string>([Special.Self, Special.Super, Special.Crate]);
const STRING = /^[bc]?r?#*"[^]*"#*$/;
const PLAIN = /^(?:\d[\w.]*|true|false)$/;
const KEY = /^(\w+)\s*=(?![=>])/;
/** A path, then the fields that are selected from it. */
const PLACE = /^&?\s*([a-z_]\w*(?:::\w+)*)((?:\.\w+)*)\s*/i;

/** What a path that is given as text names. */
export function pathOf({ facts, scope, itemScope }: Context, path: string, space: Space): Expr {
  const [first = '', ...rest] = path.split('::').filter(Boolean);
  if (rest.length === 0) return (space === RustSpace.Value && scope.lookup(first)) || name(first, itemScope, space);
  const isKeyword = PATH_KEYWORDS.has(first);
  if (!isKeyword && first === first.toLowerCase()) facts.requires(first);
  return rest.reduce(
    (prefix, segment, i) => member(prefix, segment, i < rest.length - 1 ? RustSpace.Type : space, itemScope),
    isKeyword ? special(first, [], itemScope) : name(first, itemScope, RustSpace.Type),
  );
}

function readValue(context: Context, spaced: string, start: number, isCode: boolean, nesting: number): Expr {
  const text = spaced.trim();
  const line = start + lineBreaksOf(spaced.slice(0, spaced.indexOf(text))).length;
  if (STRING.test(text)) return stringValue(text, line);
  if (PLAIN.test(text)) return literal(UNKNOWN, text);
  if (nesting > MAX_NESTING) return UNKNOWN;
  const key = KEY.exec(text);
  if (key) return named(key[1]!, readValue(context, text.slice(key[0].length), line, isCode, nesting + 1));

  const [head = '', path, fields = ''] = PLACE.exec(text) ?? [];
  let value = path === undefined ? undefined : pathOf(context, path, RustSpace.Value);
  for (const field of fields.split('.').slice(1)) value = member(value!, field, RustSpace.Field);
  if (head.length === text.length) {
    if (isCode && value && value !== context.scope.lookup(path!)) context.facts.use(context.owner, line, value);
    return value ?? UNKNOWN;
  }
  if (!'(['.includes(text[head.length]!) || closerOf(text, head.length) !== text.length - 1) return UNKNOWN;
  const items = readTokens(context, text.slice(head.length + 1, -1), line, isCode, nesting + 1);
  return value ? call(value, items) : tuple(items);
}

/** One value for each piece between commas. Where the tokens are code, their names count as mentions. */
export function readTokens(context: Context, tokens: string, start: number, isCode = false, nesting = 0): Expr[] {
  const pieces = piecesOf(tokens).slice(0, MAX_VALUES);
  if (pieces.at(-1)!.text.trim() === '') pieces.pop();
  let line = start;
  return pieces.map(({ text }) => {
    const value = readValue(context, text, line, isCode, nesting);
    line += lineBreaksOf(text).length;
    return value;
  });
}
