/** How far the value reaches that starts at some place in a settings file. */
import type { Syntax } from './syntax.ts';

export interface Span {
  start: number;
  end: number;
  /** It has no quotes, though a text in its place would need them. */
  needsQuotes?: boolean;
}

const QUOTED = /[rb]?(?:("""|''')([^]{0,8000}?)\1|(["'`])((?:(?!\3)[^\\\n]|\\.|\3\3)*)\3|\\"(.{0,500}?)\\")/dy;
/** Inside an address, a command line or a flow of YAML. */
const BARE_WORD =
  /(?:(?:Bearer|Basic) )?(?:\$?\{\{.{0,200}?\}\}|\$\{[^}\n]{0,200}\}|<%.{0,200}?%>|\([^\s()"']{0,200}\)|&(?!\w+=|amp;)|[^\s;,&"'`<)}\\])+/y;
const BEFORE_ITEM = /["']*[[,]\s*/y;
const YAML_PREFIX = /(?:&[\w-]+[ \t]*|!!\w+[ \t]*)*/y;
const YAML_ITEM = /^([ \t]*(?:- +)?["']?)(.*?)["']?[ \t]*$/;

export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function quotedAt(text: string, at: number): Span | undefined {
  const indices = matchAt(QUOTED, text, at)?.indices;
  const [start, end] = indices?.[2] ?? indices?.[4] ?? indices?.[5] ?? [];
  return start === undefined ? undefined : { start, end: end! };
}

/** The lines after `at` that are indented by more than `indent`, or are items of a list at that depth. */
export function linesBelow(text: string, at: number, indent: number): Span[] {
  const lines: Span[] = [];
  for (let start = lineEnd(text, at) + 1, end; start < text.length; start = end + 1) {
    end = lineEnd(text, start);
    const depth = text.slice(start, end).search(/\S/);
    if (depth < 0) continue;
    if (depth < indent || (depth === indent && !text.startsWith('- ', start + depth))) break;
    lines.push({ start: start + depth, end });
  }
  return lines;
}

/** A scalar or a list of them that is written below its key. A map there has keys of its own. */
function yamlBelow(text: string, at: number, indent: number, isBlock: boolean): Span[] {
  const first = matchAt(/.*\s*(.*)/y, text, at)![1]!;
  if (!isBlock && /^[#{[]|:(?: |$)/.test(first)) return [];
  return linesBelow(text, at, indent).map(({ start, end }) => {
    const [, before, value] = YAML_ITEM.exec(text.slice(start, Math.min(end, start + 2000)))!;
    return isBlock ? { start, end } : { start: start + before!.length, end: start + before!.length + value!.length };
  });
}

/** A backslash continues a value, but after a space it continues a command. */
function restOfLine(text: string, start: number): Span {
  let end = lineEnd(text, start);
  while (/^\S\\\n$/.test(text.slice(end - 2, end + 1))) end = lineEnd(text, end + 1);
  const rest = text.slice(start, end);
  const comment = rest.search(/(?:^|[ \t])(?:#(?: |$)|\\$)/);
  return { start, end: start + (comment < 0 ? rest : rest.slice(0, comment)).trimEnd().length };
}

/** The strings of a list, up to whatever else it holds. */
function itemsAt(text: string, at: number): Span[] {
  const items: Span[] = [];
  for (;;) {
    const from = items.at(-1)?.end ?? at;
    const gap = matchAt(BEFORE_ITEM, text, from)?.[0];
    const item = gap && quotedAt(text, from + gap.length);
    if (!item) return items;
    items.push(item);
  }
}

/** `indent` is the key's, if the setting has its line to itself. */
export function valuesAt(text: string, from: number, syntax: Syntax, indent: number | undefined): Span[] {
  const isYaml = syntax === 'yaml' && indent !== undefined;
  const at = from + matchAt(isYaml ? YAML_PREFIX : /(?:\s*(?="[^"\n]*"\s*[,;})]))?/y, text, from)![0].length;
  const quoted = quotedAt(text, at);
  if (quoted) return [quoted];
  if (syntax === 'code') return [];
  if (text[at] === '[' && syntax !== 'lines') return itemsAt(text, at);
  if (indent === undefined) {
    const word = text[at] === '{' ? undefined : matchAt(BARE_WORD, text, at)?.[0];
    return word ? [{ start: at, end: at + word.length }] : [];
  }
  if (syntax === 'typed') {
    const digits = matchAt(/\d+\b/y, text, at)?.[0];
    return digits ? [{ start: at, end: at + digits.length, needsQuotes: true }] : [];
  }
  const rest = restOfLine(text, at);
  const value = text.slice(rest.start, rest.end);
  if (!isYaml) return [rest];
  if (/^(?:[|>][-+\d]*)?$/.test(value)) return yamlBelow(text, at, indent, value !== '');
  // An alias, a tag such as `!Ref`, or a map.
  return /^(?:\*[\w-]+$|!\w+ |\{.*\}$|\{$)/.test(value) ? [] : [rest];
}
