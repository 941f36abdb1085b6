/** The syntax tree of a smaller file fits a small heap, whatever it holds. */
const LARGE_TEXT = 500_000;
const BULKY_LITERAL = 20_000;

/** Its prefix may say that it is raw, wide or bytes, but not that it interpolates. */
const STRING = String.raw`[bulr]{0,2}(?:"(?:[^"\\\n]|\\.){0,10000}"|'(?:[^'\\\n]|\\.){0,10000}')`;
const CONSTANT = String.raw`\d[\w.]*|(?:true|false|null|nil|none)\b`;
const KEY = String.raw`\w+:(?![:=])|:\w+`;
const COMMENT = String.raw`(?:\/\/|# ).*|\/\*.{0,500}?\*\/`;
/** The groups are an opening bracket, a closing one, and anything that is no data, such as a string left open. */
const TOKEN = new RegExp(
  String.raw`${STRING}|${CONSTANT}|${KEY}|${COMMENT}|(?:=>|[\s,:.+-]){1,1000}|((?:\barray)?[([{])|([)\]}])|(\w+|["'].*|[^])`,
  'gi',
);

/** The insides of the outermost large brackets that hold only constants. */
function bulkyLiterals(text: string): [start: number, end: number][] {
  const literals: [number, number][] = [];
  const open: number[] = [];
  for (const { 1: opener, 2: closer, 3: other, index } of text.matchAll(TOKEN)) {
    if (opener) open.push(index + opener.length);
    else if (other) open.length = 0;
    const start = closer ? open.pop() : undefined;
    if (start === undefined || index - start < BULKY_LITERAL) continue;
    while (literals.length > 0 && literals.at(-1)![0] > start) literals.pop();
    literals.push([start, index]);
  }
  return literals;
}

/**
 * A large program with its tables of constants emptied, and its lines where they were. Such a table has no calls in it,
 * and its syntax tree would take a hundred times its size.
 */
export function withoutBulkLiterals(text: string): string {
  if (text.length < LARGE_TEXT) return text;
  let [kept, at] = ['', 0];
  for (const [start, end] of bulkyLiterals(text)) {
    kept += text.slice(at, start) + text.slice(start, end).replace(/[^\n]+/g, '');
    at = end;
  }
  return kept + text.slice(at);
}
