/** Finds the message whose text a user saw, in any of its languages and with its values filled in. */
import { groupBy } from '../../../base/collections.ts';
import { linesOf } from '../../files/lines.ts';
import { ProjectWalk } from '../../files/project-walk.ts';
import { readSource } from '../../files/read-source.ts';
import { translationAt } from '../../files/translations.ts';
import { withoutUnicodeEscapes } from '../../languages/data/lines.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { chunksWith } from './occurrences.ts';

export interface SaidMessage {
  message: CodeSymbol;
  /** Where the text is. Only a primary locale's file is indexed. */
  path: string;
  line: number;
}

const MAX_MESSAGES = 6;
const MAX_TEXT_LENGTH = 400;
/** The share of a text that a message must spell out. The rest are its values. */
const MIN_COVERAGE = 0.55;
/** How far above its text a key may stand, in the formats that give each its own line. */
const MAX_LINES_TO_KEY = 8;
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]+|[^\P{L}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]{3,}/gu;
const PLACEHOLDER = /%?\{+[^{}]*\}+|%\w+%|%(?:\(\w+\)|\d\$|\[\d\])?[a-z]|(?<!\w):[a-z]\w+|<[^>]*>/i;
const KEY =
  /^\s*(?:<[\w-]+ [^>]*?\b(?:resname|name)=|<[\w-]+ id=|msgid )?(?:"((?:[^"\\]|\\.)+)"|'([^']+)'|<source>([^<]+)|([^\s=:<#]+))/;
const BEFORE_TEXT = /^\s*(?:msg\w+(?:\[\d\])? |(?:"(?:[^"\\]|\\.)+"|'[^']+'|[^\s=:<]+)\s*(?:=>|[=:]))/;

const lettersOf = (text: string): string => text.toLowerCase().replace(/\\[nt]|[^\p{L}\p{M}\d]/gu, '');

/** How much of the text the line's message spells out, if all that it spells is there. */
function coverage(line: string, letters: string): number {
  let [at, covered] = [0, 0];
  for (const part of line.replace(BEFORE_TEXT, '').split(PLACEHOLDER).map(lettersOf)) {
    const found = letters.indexOf(part, at);
    if (found < 0) return 0;
    at = found + part.length;
    covered += part.length;
  }
  return covered / letters.length;
}

function keyOn(line: string): string | undefined {
  return KEY.exec(line)
    ?.slice(1)
    .find(Boolean)
    ?.replace(/\\(["'])/g, '$1');
}

/** The key on a line, after those of the lines that it is indented under. */
function keyPathAt(lines: readonly string[], at: number): string[] {
  const keys: string[] = [];
  for (let indent = Infinity; at >= 0 && indent > 0; at--) {
    const own = lines[at]!.search(/\S/);
    if (own < 0 || own >= indent) continue;
    indent = own;
    const key = keyOn(lines[at]!);
    if (key !== undefined && /\w/.test(key) && key !== 'return') keys.unshift(key);
  }
  return keys;
}

/** The primary locale's message for a line of another locale, which is not parsed. */
function counterpart(lines: readonly string[], at: number, messages: readonly CodeSymbol[]): CodeSymbol | undefined {
  const keys = keyPathAt(lines, at);
  // The path may start with the locale, and end with a plural form.
  const names = [keys, keys.slice(1), keys.slice(0, -1), keys.slice(1, -1)].map((path) => path.join('.'));
  if (/^\s*(?:<|msg|")/.test(lines[at]!) && !/^\s*"(?:[^"\\]|\\.)+"\s*:/.test(lines[at]!)) {
    const above = lines.slice(Math.max(0, at - MAX_LINES_TO_KEY), at + 1).toReversed();
    const start = above.findIndex((line) => /^\s*(?:msgid |<(?:data|string|plurals|trans-unit|unit)\b)/.test(line));
    names.unshift(...above.slice(0, start + 1).map((line) => keyOn(line) ?? ''));
  }
  for (const name of names.filter(Boolean)) {
    // A file's name may come before its keys.
    const found = messages.find((message) => [message.name, message.name.replace(/^[^.]+\./, '')].includes(name));
    if (found) return found;
  }
  return undefined;
}

interface Match extends SaidMessage {
  share: number;
}

/** `messageAt` gives the message for the index of a line. */
function matchesIn(
  path: string,
  lines: readonly string[],
  text: string,
  messageAt: (at: number) => CodeSymbol | undefined,
): Match[] {
  const [letters, words] = [lettersOf(text), text.toLowerCase().match(WORD) ?? []];
  // A word has only letters, so it needs no escaping.
  const anyWord = new RegExp(words.join('|'));
  const matches: Match[] = [];
  lines.forEach((line, at) => {
    const mayMatch =
      words.length > 0 && line.length >= MIN_COVERAGE * letters.length && anyWord.test(line.toLowerCase());
    const share = mayMatch ? coverage(line, letters) : 0;
    const message = share >= MIN_COVERAGE ? messageAt(at) : undefined;
    if (message?.kind === 'message') matches.push({ message, path, line: at + 1, share });
  });
  return matches;
}

function inOtherLocales(graph: CodeGraph, primaries: readonly string[], text: string): Match[] {
  const sets = groupBy(primaries, (path) => translationAt(path)!.set);
  const longest = (text.toLowerCase().match(WORD) ?? []).toSorted((a, b) => b.length - a.length).slice(0, 3);
  return new ProjectWalk(graph.root, { everyLocale: true }).translations.toSorted().flatMap((path) => {
    const own = sets.get(translationAt(path)!.set);
    const source = own && !own.includes(path) ? readSource(graph.root, path) : undefined;
    const content = source?.state === 'read' ? withoutUnicodeEscapes(source.text) : '';
    const lower = content.toLowerCase();
    if (!own || !longest.some((word) => lower.includes(word))) return [];
    const lines = linesOf(content);
    const messagesOf = (): CodeSymbol[] => own.flatMap((primary) => graph.symbolsIn(primary));
    return matchesIn(path, lines, text, (at) => counterpart(lines, at, messagesOf()));
  });
}

/** Reading every locale takes a while, so it is done only for a text whose words the product's code mostly lacks. */
function isForeign(graph: CodeGraph, text: string): boolean {
  const words = text.match(WORD) ?? [];
  const isOwn = (word: string): boolean =>
    chunksWith(graph, word).some((chunk) => graph.catalog.fileWithChunk(chunk)!.role === 'product');
  const unknown = words.filter((word) => /\P{ASCII}/u.test(word) || !isOwn(word));
  return unknown.length > 0 && 2 * unknown.length >= words.length;
}

/** The messages that spell out most of the text. */
export function messagesSaying(graph: CodeGraph, text: string): SaidMessage[] {
  if (text.length > MAX_TEXT_LENGTH) return [];
  const files = graph.files().filter(({ language, role }) => language === 'translations' && role !== 'test');
  const primaries = files.map(({ path }) => path);
  let matches = primaries.flatMap((path) =>
    matchesIn(path, graph.lines(path).map(withoutUnicodeEscapes), text, (at) => graph.symbolAt(path, at + 1)),
  );
  if (matches.length === 0 && files.length > 0 && isForeign(graph, text))
    matches = inOtherLocales(graph, primaries, text);
  const best = matches.reduce((most, { share }) => Math.max(most, share), 0);
  const said = groupBy(
    matches.filter(({ share }) => share === best),
    ({ message }) => message.key,
  );
  return said.size > MAX_MESSAGES ? [] : [...said.values()].map(([first]) => first!);
}
