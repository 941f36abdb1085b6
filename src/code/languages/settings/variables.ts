/** The environment variables that a file defines. */
import { linesOf } from '../../files/lines.ts';
import { type Entry, makeEntry } from '../data/entry.ts';

const ASSIGNMENT = /^\s*(?:export\s+)?([A-Za-z_][\w.]*)\s*=\s*(.*)/;
/** An example shows its optional variables in comments. */
const COMMENTED = /^\s*#+\s*(?:export\s+)?([A-Z][A-Z\d_]+)=/;
const UPPER_CASE = /^[A-Z][A-Z\d_]+$/;
const PAIR = /([A-Za-z_][\w.]*)=((?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s"'\\])*)/g;

export function variablesOfEnv(text: string): Entry[] {
  const lines = linesOf(text);
  const set: Entry[] = [];
  const suggested: Entry[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, key, value = ''] = ASSIGNMENT.exec(lines[at]!) ?? [];
    const optional = COMMENTED.exec(lines[at]!)?.[1];
    if (optional !== undefined) suggested.push(makeEntry(optional, at + 1));
    if (key === undefined) continue;
    const line = at + 1;
    const quote = /^["'`]/.exec(value)?.[0];
    if (quote && !value.includes(quote, 1)) {
      at = Math.max(
        at,
        lines.findIndex((later, position) => position > at && later.includes(quote)),
      );
    }
    set.push(makeEntry(key, line, at + 1, value.replace(/^["'`]|["'`]?\s*(?:\s#.*)?$/g, '')));
  }
  return [...set, ...suggested];
}

export function variablesOfDockerfile(text: string): Entry[] {
  const entries: Entry[] = [];
  let instruction: string | undefined;
  linesOf(text).forEach((line, at) => {
    if (/^\s*(?:#|$)/.test(line)) return;
    instruction ??= /\w+/.exec(line)?.[0].toUpperCase();
    const alone = /^\s*ENV\s+([A-Za-z_][\w.]*)\s/i.exec(line)?.[1];
    if (instruction === 'ENV' && alone !== undefined) entries.push(makeEntry(alone, at + 1));
    else if (instruction === 'ENV') {
      for (const [, key, value] of line.matchAll(PAIR)) entries.push(makeEntry(key!, at + 1, at + 1, value));
    }
    if (!line.trimEnd().endsWith('\\')) instruction = undefined;
  });
  return entries;
}

function variableOf(item: Entry): Entry[] {
  if (item.key !== '') return [{ ...item, children: [] }];
  const [, key, value] = /^([A-Za-z_][\w.]*)(?:=([^]*))?$/.exec(item.value ?? '') ?? [];
  return key === undefined ? [] : [{ ...item, key, value }];
}

/** Services often share their variables through a block whose key starts with `x-`. */
export function variablesOfCompose(entries: readonly Entry[]): Entry[] {
  return entries.flatMap(({ key, children }) => {
    if (key === 'environment') return children.flatMap(variableOf);
    const shared = key.startsWith('x-') ? children.flatMap(variableOf).filter((item) => UPPER_CASE.test(item.key)) : [];
    return [...shared, ...variablesOfCompose(children)];
  });
}
