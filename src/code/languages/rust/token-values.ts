/** The values among the tokens that an attribute or a macro is given, found without parsing. */
import {
  builtin,
  call,
  type Expr,
  member,
  name,
  named,
  type Space,
  special,
  tuple,
  UNKNOWN,
} from '../../facts/expr.ts';
import { literal } from '../../facts/forms.ts';
import { lineBreaksOf } from '../../files/lines.ts';
import type { Place } from '../frame/place.ts';
import { unescaper } from '../frame/texts.ts';
import { PATH_KEYWORDS, type Rust, RustSpace } from './conventions.ts';
import { closerOf, piecesOf } from './tokens.ts';

const MAX_NESTING = 4;
const MAX_VALUES = 400;
const STR = builtin('str');
const STRING = /^[bc]?r?#*"[^]*"#*$/;
const PLAIN = /^(?:\d[\w.]*|true|false)$/;
const KEY = /^(\w+)\s*=(?![=>])/;
const PATH_AND_FIELDS = /^&?\s*([a-z_]\w*(?:::\w+)*)((?:\.\w+)*)\s*/i;

const unescaped = unescaper(/\\(?:x[\da-f]{2}|u\{[\da-f]{1,5}\}|(\n\s*|.))/gi, { 0: '\0' });

/** The value of a string literal, from its source text. */
export function stringValue(source: string, line: number): Expr {
  const quoted = source.slice(source.indexOf('"') + 1, source.lastIndexOf('"'));
  return literal(STR, /^[bc]?r/.test(source) ? quoted : unescaped(quoted), line);
}

/** What a path that is given as text names. */
export function pathOf(path: string, { facts, scope, state }: Place<Rust>, space: Space = RustSpace.Value): Expr {
  const [[first = '', ...rest], { itemScope }] = [path.split('::').filter(Boolean), state];
  if (rest.length === 0) return (space === RustSpace.Value && scope.lookup(first)) || name(first, itemScope, space);
  const isKeyword = PATH_KEYWORDS.has(first);
  if (!isKeyword && first === first.toLowerCase()) facts.requires(first);
  return rest.reduce(
    (prefix, segment, i) => member(prefix, segment, i < rest.length - 1 ? RustSpace.Type : space, itemScope),
    isKeyword ? special(first, [], itemScope) : name(first, itemScope, RustSpace.Type),
  );
}

function readValue(spaced: string, place: Place<Rust>, start: number, isCode: boolean, nesting: number): Expr {
  const text = spaced.trim();
  const line = start + lineBreaksOf(spaced.slice(0, spaced.indexOf(text))).length;
  if (STRING.test(text)) return stringValue(text, line);
  if (PLAIN.test(text)) return literal(UNKNOWN, text);
  if (nesting > MAX_NESTING) return UNKNOWN;
  const key = KEY.exec(text);
  if (key) return named(key[1]!, readValue(text.slice(key[0].length), place, line, isCode, nesting + 1));

  const [head = '', path, fields = ''] = PATH_AND_FIELDS.exec(text) ?? [];
  let value = path === undefined ? undefined : pathOf(path, place);
  for (const field of fields.split('.').slice(1)) value = member(value!, field, RustSpace.Field);
  if (head.length === text.length)
    return isCode && value && value !== place.scope.lookup(path!) ? place.use({ line }, value) : (value ?? UNKNOWN);
  if (!'(['.includes(text[head.length]!) || closerOf(text, head.length) !== text.length - 1) return UNKNOWN;
  const items = readTokens(text.slice(head.length + 1, -1), place, line, isCode, nesting + 1);
  return value ? call(value, items) : tuple(items);
}

/** One value for each piece between commas. Where the tokens are code, their names count as mentions. */
export function readTokens(tokens: string, place: Place<Rust>, start: number, isCode = false, nesting = 0): Expr[] {
  const pieces = piecesOf(tokens).slice(0, MAX_VALUES);
  if (pieces.at(-1)!.text.trim() === '') pieces.pop();
  let line = start;
  return pieces.map(({ text }) => {
    const value = readValue(text, place, line, isCode, nesting);
    line += lineBreaksOf(text).length;
    return value;
  });
}
