/** SQL of any dialect as a tree of tokens, nested by parentheses. */

export interface Token {
  /** A `value` is a string, a number or a parameter. A `hole` is unknown text. */
  kind: 'word' | 'quoted' | 'value' | 'hole' | 'mark' | 'group';
  /** Without quotes. */
  text: string;
  /** A word in lower case, or a mark. A group has `(`, and the other kinds have none. */
  key: string;
  /** Counted from 0. */
  line: number;
  endLine: number;
  items: Token[];
}

const MAX_DEPTH = 100;
const NO_ITEMS: Token[] = [];
const LEXEME = new RegExp(
  [
    String.raw`(?<blank>\s+|--.*|#(?=\s).*|\/\*[^]*?(?:\*\/|$))`,
    // The body of a function stands between these, and is read like the rest.
    String.raw`(?<fence>\$\w*\$)`,
    // A word that ends in `_` before a hole is only the start of a name.
    String.raw`(?<hole>(?:\w*_)?(?:\0|%(?:\(\w+\)|\[\d\]|\d\$)?[sdvq]\b|[$#]?\{\{?[^{}\n]{0,200}\}\}?)(?:_\w*)?)`,
    String.raw`(?<word>[\p{L}_][\p{L}\p{N}_$]*)`,
    String.raw`(?<quoted>"[^"\n]*"|\x60[^\x60\n]*\x60|(?<![\w)\]])\[[\p{L}_\0][\p{L}\p{N}_ \0]*\])`,
    String.raw`(?<value>\d[\w.]*|\?\d*|[$:@#]@?\w+)`,
    String.raw`::|[^]`,
  ].join('|'),
  'uy',
);

/** Dialects differ on whether a backslash escapes a quote, so it does unless the string could end there. */
function stringEnd(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\' && (text[at + 1] === '\\' || /^'[^\s,;)]/.test(text.slice(at + 1, at + 3)))) at++;
    else if (text[at] === "'" && text[++at] !== "'") return at;
  }
  return text.length;
}

/** The rows that follow `COPY … FROM stdin;` are no SQL. */
function rowsEnd(text: string, start: number): number {
  const end = text.indexOf('\n\\.', start);
  return end < 0 ? start : end + 3;
}

function makeToken(kind: Token['kind'], text: string, key: string, line: number): Token {
  return { kind, text, key, line, endLine: line, items: kind === 'group' ? [] : NO_ITEMS };
}

function tokenOf({ 0: lexeme, groups = {} }: RegExpExecArray, line: number): Token | undefined {
  if (groups.blank) return undefined;
  if (groups.word) return makeToken('word', lexeme, lexeme.toLowerCase(), line);
  if (groups.hole || (groups.quoted && /[\0{%]/.test(lexeme))) return makeToken('hole', '', '', line);
  if (groups.quoted) return makeToken('quoted', lexeme.slice(1, -1), '', line);
  if (groups.value || lexeme === "'") return makeToken('value', lexeme, '', line);
  if (lexeme === '(') return makeToken('group', '', '(', line);
  return makeToken('mark', lexeme, groups.fence ? ';' : lexeme, line);
}

export function tokensOf(text: string): Token[] {
  const root = makeToken('group', '', '(', 0);
  const open = [root];
  let line = 0;
  let nextBreak = text.indexOf('\n');
  for (let at = 0; at < text.length;) {
    LEXEME.lastIndex = at;
    const match = LEXEME.exec(text)!;
    const token = tokenOf(match, line);
    const { items } = open.at(-1)!;
    at = match[0] === "'" ? stringEnd(text, at) : LEXEME.lastIndex;
    if (token?.key === ';' && items.at(-1)?.key === 'stdin') at = rowsEnd(text, at);
    for (; nextBreak >= 0 && nextBreak < at; nextBreak = text.indexOf('\n', nextBreak + 1)) line++;
    if (!token) continue;
    if (token.key === ')') {
      if (open.length > 1) open.pop()!.endLine = line;
    } else if (token.key === ';') {
      // A parenthesis that was left open ends with its statement.
      for (const group of open.splice(1)) group.endLine = token.line;
      root.items.push(token);
    } else {
      items.push(token);
      if (token.kind === 'group' && open.length < MAX_DEPTH) open.push(token);
    }
  }
  for (const group of open) group.endLine = Math.max(group.line, open.at(-1)!.items.at(-1)?.endLine ?? 0);
  return root.items;
}

/** The stretches between commas. */
export function splitAtCommas(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.key === ',') parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}
