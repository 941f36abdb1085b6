/** Where a stretch of C# ends, found without parsing it. Each function takes an offset and gives a later one. */

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
const CHARACTER = /'(?:\\.[^'\n]{0,8}|[^'\\\n])'/y;
const RAW_STRING = /\$*("{3,})[^]*?(?:\1|$)/y;
const VERBATIM_STRING = /(?:@\$?|\$@)"(?:[^"]|"")*"?/y;
const INTERPOLATED_STRING = /\$"(?:\\.|\{\{|\{[^{}\n]*\}|[^"\\\n])*"?/y;
const STRING = /"(?:\\.|[^"\\\n])*"?/y;
const OPAQUE = [COMMENT, CHARACTER, RAW_STRING, VERBATIM_STRING, INTERPOLATED_STRING, STRING];
const NAME = /(?:await +(?=[\p{L}_]))?[\p{L}_][\p{L}\d_]*/uy;
const ACCESS = /[?!]?(?:\.[\p{L}_][\p{L}\d_]*|(?=\[))|(?=\()/uy;

/** The end of a match of a sticky pattern, if it matches here. */
export function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** After the comment, string or character that starts here, or else after this one character. */
export function endOfToken(text: string, at: number): number {
  if (!`/'"$@`.includes(text.charAt(at))) return at + 1;
  for (const pattern of OPAQUE) {
    const end = endOfMatch(pattern, text, at);
    if (end !== undefined) return end;
  }
  return at + 1;
}

/** After the bracket that closes the one here. */
export function endOfBrackets(text: string, start: number): number {
  const opener = text.charAt(start);
  let [at, depth] = [start + 1, 1];
  for (; at < text.length && depth > 0; at = endOfToken(text, at)) {
    if (text[at] === opener) depth++;
    if (text[at] === CLOSERS[opener]) depth--;
  }
  return Math.min(at, text.length);
}

/** After a name and the members, calls and subscripts that follow it with no space between. */
export function endOfImplicitExpression(text: string, start: number): number {
  let at = endOfMatch(NAME, text, start);
  if (at === undefined) return start;
  for (let next = endOfMatch(ACCESS, text, at); next !== undefined; next = endOfMatch(ACCESS, text, at)) {
    at = text[next] === '(' || text[next] === '[' ? endOfBrackets(text, next) : next;
  }
  return at;
}

/** At the first of these characters that is outside all brackets, or else at the end. */
export function endOfCodeBefore(text: string, start: number, stops: string): number {
  let at = start;
  while (at < text.length && !stops.includes(text[at]!)) {
    at = text[at]! in CLOSERS ? endOfBrackets(text, at) : endOfToken(text, at);
  }
  return Math.min(at, text.length);
}
