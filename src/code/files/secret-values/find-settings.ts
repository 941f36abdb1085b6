/**
 * Finds keys and their values in the text itself. A parser would miss those in comments, in templates, after a syntax
 * error and inside another value, and no answer may wait for one to load.
 */
import { isSecretKey, SECRET_HINT } from './judge.ts';
import type { Syntax } from './syntax.ts';
import { lineEnd, linesBelow, matchAt, type Span, valuesAt } from './values.ts';

export interface KeyedValue extends Span {
  key: string;
}

const KEY = String.raw`(?<![\w.-])(?<key>[\w.-]{2,100})`;
const LONG_KEY = String.raw`(?<key>[\w.:/-]{2,100})`;
const ASSIGNMENT = new RegExp(String.raw`${KEY}(?<closer>\\?["']\]?)?[ \t]*(?<sign>=>|[:?]?=(?!=)|:(?!:))[ \t]*`, 'g');
/** What may stand before the key of a whole line, commented out or not. */
const LINE_START = /^[ \t]*(?:[#;]+[ \t]*)?(?:- +|(?:export|set|ARG) +)?(?:[\w.[\]/@:-]*[\]/:])?["']?$/;
const MAX_INDENT = 200;
/** Reading values inside values without end takes quadratic time, so what lies deeper is hidden unread. */
const MAX_NESTING = 8;
const IN_CONNECTION_STRING = /[^;"'<\n]*[^\s;"'<\\]/y;

const NAMED_VALUE = new RegExp(
  String.raw`\b(?:name|key|ParameterKey)["']?[ \t]*[:=][ \t]*["']?${LONG_KEY}["']?,?\s{1,200}["']?(?:value|ParameterValue)["']?[ \t]*[:=][ \t]*`,
  'gi',
);
const FLAG = /(?<![\w-])--(?<key>[\w-]{2,60})(?: +(?=[^\s-])|["'], *(?=["'][^-]))/g;
const SPACED = new RegExp(String.raw`^[ \t]*(?:ENV +)?${KEY}[ \t]+(?=(?:"[^"\n]*"|'[^'\n]*'|[^\s=:{]\S*);?$)`, 'gm');
const VARIABLE = /\bvariable +"(?<key>[\w-]+)" *\{[^{}]{0,500}?\bdefault *= */g;
const FALLBACK = new RegExp(
  String.raw`(?:(?:env|define|get|fetch|default|str|config)\w{0,12}\([ \t]*["']${LONG_KEY}["'],[ \t]*(?:default[ \t]*=[ \t]*)?)`,
  'gi',
);
const ALTERNATIVE = new RegExp(String.raw`${KEY}(?:["'][\])])?[ \t]*(?:\|\||\?\?|\?:|\bor\b)[ \t]*`, 'g');
/** Each ends where the value of its `key` starts. */
const BEFORE_VALUE: Readonly<Partial<Record<Syntax, readonly RegExp[]>>> = {
  yaml: [NAMED_VALUE, FLAG],
  typed: [NAMED_VALUE, FLAG, VARIABLE],
  xml: [NAMED_VALUE],
  lines: [FLAG, SPACED],
  code: [FALLBACK, ALTERNATIVE, SPACED],
};

/** Each holds both a `key` and its `value`. */
const CONTENT = String.raw`\s*(?:<!\[CDATA\[)?(?<value>(?<=\[)[^\n]{1,2000}?(?=\]\]>)|[^<\s](?:[^<]{0,2000}[^<\s])?(?=\s*<\/))`;
const ELEMENTS = [
  String.raw`<(?<key>[\w.:-]{2,100})(?:\s[^<>]{0,500})?(?<!\/)>`,
  String.raw`\b(?:name|key)="${LONG_KEY}"[^<>]{0,200}(?<!\/)>(?:\s*<value>)?`,
  String.raw`<(?:name|key|[\w-]+-name)>${LONG_KEY}<\/[\w-]+>\s*<(?:string|[\w-]*value)>`,
].map((opening) => new RegExp(opening + CONTENT, 'dg'));
/** `${DB_PASSWORD:-hunter2}` names a variable, and gives a secret away too. */
const DEFAULT = /\$\{(?<key>[\w.-]{2,100})(?::[-=]?|-(?<=[A-Z]-))(?<value>[^?+${}\n][^{}\n]{0,500})\}/dg;

/** The column of a key that starts its line. */
function indentOf(text: string, at: number): number | undefined {
  const window = text.slice(Math.max(0, at - MAX_INDENT), at);
  const before = window.slice(window.lastIndexOf('\n') + 1);
  return before.length < MAX_INDENT && LINE_START.test(before) ? before.replace(/["']$/, '').length : undefined;
}

/** Without a space after it, a colon is mostly part of a name. In the middle of a line, it is mostly prose. */
function separatesValue(text: string, { 0: written, index }: RegExpExecArray, syntax: Syntax): boolean {
  if (written.endsWith(':') && syntax !== 'lines' && /\S/.test(text[index + written.length] ?? '')) return false;
  const isInFlow = /(?:[{,] *|["'])$/.test(text.slice(Math.max(0, index - 3), index));
  return syntax === 'code' || isInFlow || indentOf(text, index) !== undefined;
}

function assignedValues(text: string, match: RegExpExecArray, syntax: Syntax): Span[] {
  const { 0: written, index, groups } = match;
  const { closer, sign } = groups!;
  const [before, at] = [text[index - 1] ?? '', index + written.length];
  if (closer) return valuesAt(text, at, syntax, syntax === 'typed' ? 0 : indentOf(text, index));
  if (sign === ':' ? !separatesValue(text, match, syntax) : at === lineEnd(text, at)) return [];
  // A quote that is still open puts the setting inside a string, as in `- "TOKEN=abc"`.
  const isInString = before === '"' || before === "'";
  if ((isInString && text[at] === before) || text.endsWith('${', index)) return [];
  if (before === ';' && written.endsWith('=') && indentOf(text, index) === undefined) {
    const value = matchAt(IN_CONNECTION_STRING, text, at)?.[0];
    if (value || text[at] !== "'") return value ? [{ start: at, end: at + value.length }] : [];
  }
  const isWhole = !isInString && syntax !== 'xml' && (syntax !== 'typed' || written.endsWith(' '));
  const ownSyntax = syntax === 'yaml' && sign !== ':' ? 'lines' : syntax;
  return valuesAt(text, at, ownSyntax, isWhole ? indentOf(text, index) : undefined);
}

function* assignments(text: string, syntax: Syntax): Iterable<KeyedValue> {
  /** Where the values end that the current place lies in. */
  let ends: number[] = [];
  let hiddenUntil = 0;
  for (const match of text.matchAll(ASSIGNMENT)) {
    const key = match.groups!['key']!;
    if (match.index < hiddenUntil || !SECRET_HINT.test(key)) continue;
    ends = ends.filter((end) => end > match.index);
    if (ends.length > MAX_NESTING) {
      hiddenUntil = Math.max(...ends);
      yield { key: 'secret', start: match.index, end: hiddenUntil };
      continue;
    }
    const values = assignedValues(text, match, syntax);
    if (values.length > 0) ends.push(values.at(-1)!.end);
    for (const value of values) yield { key, ...value };
  }
}

/** Every value of a Kubernetes secret is one, whatever its key. */
function* kubernetesData(text: string): Iterable<KeyedValue> {
  if (!text.includes('kind: Secret')) return;
  let offset = 0;
  for (const document of text.split(/^(?=---)/m)) {
    const sections = /^ *kind: Secret *$/m.test(document) ? document.matchAll(/^( *)(?:data|stringData): *$/gm) : [];
    for (const { 1: indent, index } of sections) {
      const lines = linesBelow(text, offset + index, indent!.length);
      const depthOf = ({ start }: Span): number => start - text.lastIndexOf('\n', start) - 1;
      for (const line of lines.filter((each) => depthOf(each) === depthOf(lines[0]!))) {
        const key = matchAt(/[\w.-]+: */y, text, line.start)?.[0];
        const values = key ? valuesAt(text, line.start + key.length, 'yaml', depthOf(line)) : [];
        for (const value of values) yield { key: 'secret', ...value };
      }
    }
    offset += document.length;
  }
}

/** A column's heading is the key of its cells. */
function* cells(text: string): Iterable<KeyedValue> {
  const separator = /[,;\t]/.exec(text)?.[0] ?? ',';
  const headings: string[] = [];
  let [column, isHeading] = [0, true];
  for (const { 1: cell, 2: ending, index } of text.matchAll(
    new RegExp(`((?:"[^"]*")+|[^${separator}\n]*)([^]?)`, 'g'),
  )) {
    if (isHeading) headings.push(cell!);
    else if (isSecretKey(headings[column] ?? ''))
      yield { key: headings[column]!, start: index, end: index + cell!.length };
    column = ending === '\n' ? 0 : column + 1;
    isHeading &&= ending !== '\n';
  }
}

/** The settings whose keys may name a secret. They may overlap. */
export function* findSettings(text: string, syntax: Syntax): Iterable<KeyedValue> {
  if (syntax === 'table') return yield* cells(text);
  yield* assignments(text, syntax);
  for (const pattern of BEFORE_VALUE[syntax] ?? []) {
    for (const { 0: written, index, groups } of text.matchAll(pattern)) {
      const [key, at] = [groups!['key']!, index + written.length];
      if (!SECRET_HINT.test(key)) continue;
      const indent = syntax === 'yaml' && written.includes('\n') ? indentOf(text, index) : undefined;
      for (const value of valuesAt(text, at, syntax, indent)) yield { key, ...value };
    }
  }
  for (const pattern of syntax === 'xml' ? [DEFAULT, ...ELEMENTS] : [DEFAULT]) {
    for (const { groups, indices } of text.matchAll(pattern)) {
      const [start, end] = indices!.groups!['value']!;
      yield { key: groups!['key']!, start, end };
    }
  }
  if (syntax === 'yaml') yield* kubernetesData(text);
}
