import { lineFinder } from '../frame/line-finder.ts';
import { type Entry, makeEntry, MAX_DEPTH } from './entry.ts';

const TOKEN = /\/\/.*|#.*|\/\*[^]*?(?:\*\/|$)|'[^'\\]*(?:\\[^][^'\\]*)*'|"[^"\\]*(?:\\[^][^"\\]*)*"|=>|[[\](),]|\w+/g;

function unquoted(token: string): string {
  return /^['"]/.test(token) ? token.slice(1, -1).replace(/\\(['"\\])/g, '$1') : token;
}

/** The nested array that a PHP file returns. */
export function readPhpArray(text: string): Entry[] {
  const lineAt = lineFinder(text);
  const root = makeEntry('', 1);
  /** For each open bracket, the entry that it is the value of. */
  const open: Entry[] = [];
  let current: Entry | undefined;
  let previous = { token: '', line: 1 };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (/^[/#]/.test(token)) continue;
    const line = lineAt(index);
    if (token === '[' || token === '(') {
      open.push(open.length === 0 ? root : (current ?? makeEntry('', line)));
      current = undefined;
    } else if (token === ']' || token === ')') {
      const closed = open.pop();
      if (closed) closed.endLine = line;
      current = undefined;
    } else if (token === ',') current = undefined;
    else if (token === '=>') {
      current = makeEntry(unquoted(previous.token), previous.line);
      if (open.length <= MAX_DEPTH && /^['"\d]/.test(previous.token)) open.at(-1)?.children.push(current);
    } else if (current && token !== 'array') {
      current.value ??= unquoted(token);
      current.endLine = lineAt(index + token.length - 1);
    }
    previous = { token, line };
  }
  return root.children;
}
